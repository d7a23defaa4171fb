%if nvme
# For local NVMe, let the nodes put emptyDir on it: localStorage strategy RAID0 on EKS,
# instanceStorePolicy RAID0 with Karpenter.
%if !cache_dir
# Then mount an emptyDir at {{nvme_dir}}.
%end
%end
%if efa_client || fs_cache || read_ahead || lustre_tuning
# The figures also count on what node/setup.sh does to each node, which a volume cannot.
%end
apiVersion: v1
kind: PersistentVolume
metadata:
  name: {{name}}
spec:
  capacity:
    storage: {{claim}}Gi
  accessModes: [{{access}}]
  persistentVolumeReclaimPolicy: Retain
  storageClassName: ""
%if options
  # A static volume takes its options from here; those of a StorageClass are ignored.
  mountOptions:
%each options
    - "{{option}}"
%end
%end
%if !driver
  nfs:
    server: "{{nfs_server}}"
    path: "{{nfs_path}}"
%else
  csi:
    driver: {{driver}}
%if mount_type=mount-s3
    volumeHandle: {{name}}
    volumeAttributes:
      bucketName: "{{stored_bucket}}"
%if cache_dir
      cache: emptyDir
      cacheEmptyDirSizeLimit: {{cache_mib}}Mi
%end
%if memory_cache
      cacheEmptyDirMedium: Memory
%end
%elif service=efs
    volumeHandle: "${FILE_SYSTEM_ID}"
%elif service=s3_files
    volumeHandle: "s3files:${FILE_SYSTEM_ID}"
%elif mount_type=lustre
%if service=file_cache
    volumeHandle: "${FILE_CACHE_ID}"
%else
    volumeHandle: "${FILE_SYSTEM_ID}"
%end
    volumeAttributes:
      dnsname: "{{lustre_host}}"
      mountname: "${MOUNT_NAME}"
%elif service=fsx_openzfs
    volumeHandle: "${FILE_SYSTEM_ID}"
    volumeAttributes:
      DNSName: "{{nfs_server}}"
      ResourceType: filesystem
%else
    volumeHandle: {{name}}
    volumeAttributes:
      source: "{{mount_source}}"
    # Create this secret with the keys username, password and domain.
    nodeStageSecretRef:
      name: {{name}}
      namespace: default
%end
%end
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{name}}
spec:
  accessModes: [{{access}}]
  storageClassName: ""
  volumeName: {{name}}
  resources:
    requests:
      storage: {{claim}}Gi
