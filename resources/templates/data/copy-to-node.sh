# Without this check, the copy could fill the root disk.
%if limit
mountpoint -q {{nvme_dir}} || { echo "{{nvme_dir}} is not mounted. Run node/setup.sh first." >&2; exit 1; }
copy=(python3 "$here/transfer.py" "{{from}}" "{{to}}" --limit {{limit}})
%else
%include data/mounted.sh
copy=(python3 "$here/transfer.py" "{{from}}" "{{to}}")
%end
%if own_share
# Each node shuffles only its own share, which must be the one that the loader picks.
node=${NODE_INDEX:-${SLURM_NODEID:?Set NODE_INDEX to the node rank that torchrun is given.}}
%if sharded
"${copy[@]}" --part "$node" --parts {{nodes}} --also .json
%else
"${copy[@]}" --part "$node" --parts {{nodes}}
%end
%else
"${copy[@]}"
%end
