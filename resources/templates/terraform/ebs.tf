# {{volumes}} for each node. node/setup.sh finds them by their tags.
resource "aws_ebs_volume" "storage" {
  count = {{all_volumes}}

  availability_zone = "${ZONE}"
  type = "{{deployment}}"
  size = {{capacity}}
  iops = {{iops}}
%if throughput
  throughput = {{throughput}}
%end
  encrypted = true
  tags = { Name = "{{name}}", stoker-node = floor(count.index / {{volumes}}) }
%include terraform/keep.tf
}

locals {
  first_volume = aws_ebs_volume.storage[0].id
}
