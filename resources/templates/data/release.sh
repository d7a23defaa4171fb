%include data/mounted.sh

# A task takes up to 100 paths, from the file system's root. It skips what has not reached S3.
folder={{written}}
mapfile -t old < <(find "$folder" -mindepth 1 -maxdepth 1 -printf "%T@ /${folder##*/}/%f\n" |
    sort -n | head -n -1 | tail -n 100 | cut -d ' ' -f 2-)
((${#old[@]} > 0)) || exit 0
aws fsx create-data-repository-task --region {{region}} --file-system-id "${FILE_SYSTEM_ID}" \
    --type RELEASE_DATA_FROM_FILESYSTEM --paths "${old[@]}" --report Enabled=false \
    --release-configuration '{"DurationSinceLastAccess": {"Unit": "DAYS", "Value": 0}}'
