# {{volumes}} for each node. node/setup.sh finds them by their tags.
for ((number = 0; number < {{all_volumes}}; number++)); do
    create "VOLUME_$number" VolumeId ec2 create-volume <<JSON
{"AvailabilityZone": "${ZONE}", "VolumeType": "{{deployment}}", "Size": {{capacity}}, "Iops": {{iops}}, "Encrypted": true,
%if throughput
 "Throughput": {{throughput}},
%end
 "TagSpecifications": [{"ResourceType": "volume",
  "Tags": [{"Key": "stoker", "Value": "{{name}}"}, {"Key": "stoker-node", "Value": "$((number / {{volumes}}))"}]}]}
JSON
done
made FIRST_VOLUME || remember FIRST_VOLUME "$MADE_VOLUME_0"
