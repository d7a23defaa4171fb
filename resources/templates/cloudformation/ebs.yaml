  # {{volumes}} for each node. node/setup.sh finds them by their tags.
%each volume_list
  Volume{{number}}:
    Type: AWS::EC2::Volume
%include cloudformation/keep.yaml
%if !in_place
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
%end
    Properties:
      AvailabilityZone: "${ZONE}"
      VolumeType: {{deployment}}
      Size: {{capacity}}
      Iops: {{iops}}
%if throughput
      Throughput: {{throughput}}
%end
      Encrypted: true
      Tags: [{Key: stoker, Value: "{{name}}"}, {Key: stoker-node, Value: "{{node}}"}]
%end
