[[ " $* " == *" --yes "* ]] || {
%if export_to
    echo "Checkpoints that data/export.sh has not copied to S3 will be lost."
%end
    read -r -p "Type {{name}} to delete it: " answer || true
    [[ $answer == {{name}} ]] || { echo "Nothing was deleted." >&2; exit 1; }
}

