%include terraform/tool.sh
%if creates_storage
if [[ " $* " == *" --all "* ]]; then
    "$tool" -chdir="$here" destroy -auto-approve
else
    "$tool" -chdir="$here" destroy -auto-approve -target={{storage_resource}}.storage
fi
%else
"$tool" -chdir="$here" destroy -auto-approve
%end
