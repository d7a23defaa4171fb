# FSx encrypts at rest by itself.
resource "aws_fsx_windows_file_system" "storage" {
%include terraform/fsx.tf
  throughput_capacity = {{throughput}}
  active_directory_id = "${DIRECTORY_ID}"
  skip_final_backup = true
%include terraform/iops.tf
%include terraform/after_rules.tf
}

locals {
  file_system_id = aws_fsx_windows_file_system.storage.id
}
