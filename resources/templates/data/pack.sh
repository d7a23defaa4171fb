%if to_mount
%include data/mounted.sh

%end
# With no argument, one instance does every part.
for ((part = ${1:-0}; part <= ${1:-{{last_part}}}; part++)); do
    python3 "$here/repack.py" "{{origin}}" "{{to}}" --part "$part" --parts {{parts}}
done
