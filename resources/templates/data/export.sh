%if writes
%include data/mounted.sh
%end
python3 "$here/transfer.py" "{{written}}" "{{export_to}}" --may-be-empty
