%include terraform/tool.sh
"$tool" -chdir="$here" init
"$tool" -chdir="$here" apply "$@"
"$tool" -chdir="$here" output -raw settings >"$here/../outputs.env"
