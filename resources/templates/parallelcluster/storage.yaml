# Give the head node and the queues the nodes' security group under AdditionalSecurityGroups, and the
# nodes' policy under AdditionalIamPolicies; outputs.env names both.
%if own_options || fs_cache
# SharedStorage has no field for mount options. For the modelled ones, leave it out and run
# node/setup.sh as the queue's OnNodeConfigured action.
%elif efa_client
# EFA must be configured before the mount: run node/setup.sh as the queue's OnNodeStart action.
%elif nvme || lustre_tuning
# Run node/setup.sh as the queue's OnNodeConfigured action too, for the local drives and the tuning.
%end
SharedStorage:
  - Name: {{name}}
    MountDir: "{{mount_point}}"
    StorageType: {{shared_type}}
    {{shared_type}}Settings:
%if service=file_cache
      FileCacheId: "${FILE_CACHE_ID}"
%elif service=fsx_ontap || service=fsx_openzfs
      VolumeId: "${VOLUME_ID}"
%else
      FileSystemId: "${FILE_SYSTEM_ID}"
%end
%if mount_type=efs
      EncryptionInTransit: true
      IamAuthorization: true
%end
