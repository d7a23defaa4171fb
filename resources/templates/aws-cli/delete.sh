%include aws-cli/record.sh
forget() {
    local rest
    rest=$(grep -v "^MADE_$1=" "$record") || true
    echo "$rest" >"$record"
}

# remove KEY SERVICE OPERATION ARGUMENT...: if the record holds KEY. An argument ID stands for its value.
remove() {
    local key=$1 name=MADE_$1 argument arguments=()
    shift
    grep -q "^$name=" "$record" || return 0
    for argument; do
        [[ $argument != ID ]] || argument=${!name}
        arguments+=("$argument")
    done
    echo "$1 $2 ($key)" >&2
    aws "${arguments[@]}" >/dev/null
    forget "$key"
}
%if rules

# gone ID SERVICE OPERATION OPTION: until AWS no longer knows the resource.
gone() {
    local id=$1 answer
    shift
    [[ -n $id ]] || return 0
    while answer=$(aws "$@" "$id" --output text 2>&1); do
        [[ -n $answer ]] || return 0
        [[ $answer != *FAILED* ]] || { echo "Deleting $id failed: $answer" >&2; exit 1; }
        sleep 20
    done
    [[ $answer == *NotFound* ]] || { echo "$answer" >&2; exit 1; }
}
%end
%if alarms

%end
%each alarms
remove {{Alarm}}Alarm cloudwatch delete-alarms --alarm-names {{name}}-{{alarm}}
%end
%if creates_storage

%each links
remove {{LINK}}_LINK fsx delete-data-repository-association --association-id ID --no-delete-data-in-file-system
gone "${MADE_{{LINK}}_LINK:-}" fsx describe-data-repository-associations --association-ids
%end
%if service=fsx_ontap
remove VOLUME_ID fsx delete-volume --volume-id ID --ontap-configuration SkipFinalBackup=true
gone "${MADE_VOLUME_ID:-}" fsx describe-volumes --volume-ids
remove SVM_ID fsx delete-storage-virtual-machine --storage-virtual-machine-id ID
gone "${MADE_SVM_ID:-}" fsx describe-storage-virtual-machines --storage-virtual-machine-ids
%end
%if service=efs
%each mount_targets
remove {{ZONE}}_MOUNT_TARGET efs delete-mount-target --mount-target-id ID
gone "${MADE_{{ZONE}}_MOUNT_TARGET:-}" efs describe-mount-targets --mount-target-id
%end
remove FILE_SYSTEM_ID efs delete-file-system --file-system-id ID
%elif service=s3_files
%each mount_targets
remove {{ZONE}}_MOUNT_TARGET s3files delete-mount-target --mount-target-id ID
gone "${MADE_{{ZONE}}_MOUNT_TARGET:-}" s3files get-mount-target --mount-target-id
%end
# AWS refuses this while changes still wait to be exported.
remove FILE_SYSTEM_ID s3files delete-file-system --file-system-id ID
gone "${MADE_FILE_SYSTEM_ID:-}" s3files get-file-system --file-system-id
forget LIFECYCLE
%elif service=file_cache
remove FILE_CACHE_ID fsx delete-file-cache --file-cache-id ID
gone "${MADE_FILE_CACHE_ID:-}" fsx describe-file-caches --file-cache-ids
forget MOUNT_NAME
%elif service=s3_express
if grep -q '^MADE_STORE_BUCKET_ITSELF=' "$record"; then
    aws s3 rm "s3://${STORE_BUCKET}" --recursive --only-show-errors
    remove STORE_BUCKET_ITSELF s3api delete-bucket --bucket "${STORE_BUCKET}"
fi
%elif service=ebs
# AWS refuses this while a node has the volume attached.
for ((number = 0; number < {{all_volumes}}; number++)); do
    remove "VOLUME_$number" ec2 delete-volume --volume-id ID
done
forget FIRST_VOLUME
%else
%if service=fsx_openzfs
remove FILE_SYSTEM_ID fsx delete-file-system --file-system-id ID --open-zfs-configuration SkipFinalBackup=true
forget VOLUME_ID
%elif service=fsx_windows
remove FILE_SYSTEM_ID fsx delete-file-system --file-system-id ID --windows-configuration SkipFinalBackup=true
%else
remove FILE_SYSTEM_ID fsx delete-file-system --file-system-id ID
%end
gone "${MADE_FILE_SYSTEM_ID:-}" fsx describe-file-systems --file-system-ids
%if service=fsx_lustre
forget MOUNT_NAME
%end
%end
[[ " $* " == *" --all "* ]] || exit 0
%end

%if service=s3_files
remove SYNC_POLICY iam delete-role-policy --role-name {{name}}-{{region}}-sync --policy-name sync
remove SYNC_ROLE iam delete-role --role-name {{name}}-{{region}}-sync
%end
%if request_metrics && work_bucket_feeds
remove REQUEST_METRICS s3api delete-bucket-metrics-configuration --bucket "${MADE_WORK_BUCKET:-}" --id {{name}}
%elif request_metrics
remove REQUEST_METRICS s3api delete-bucket-metrics-configuration --bucket "{{stored_bucket}}" --id {{name}}
%end
%each policies
remove {{ROLE}}_POLICY_ARN iam delete-policy --policy-arn ID
%end
%each rules
remove {{Rule}} ec2 revoke-security-group-{{direction}} --group-id "${MADE_{{GROUP}}_SECURITY_GROUP_ID:-}" --security-group-rule-ids ID
%end
%if rules
remove STORAGE_SECURITY_GROUP_ID ec2 delete-security-group --group-id ID
remove NODE_SECURITY_GROUP_ID ec2 delete-security-group --group-id ID
%end
%each endpoints
remove ENDPOINT_{{Endpoint}} ec2 delete-vpc-endpoints --vpc-endpoint-ids ID
%end
%if work_bucket
echo "The work bucket stays. Once it is empty: aws s3 rb s3://${MADE_WORK_BUCKET:-}" >&2
%end
