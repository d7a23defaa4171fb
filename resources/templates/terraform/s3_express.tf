# A directory bucket is encrypted and private by itself.
resource "aws_s3_directory_bucket" "storage" {
  bucket = local.store_bucket
  data_redundancy = "SingleAvailabilityZone"
  force_destroy = true

  location {
    name = "${ZONE_ID}"
  }
}

locals {
  store_bucket = "{{name}}-${ACCOUNT}--${ZONE_ID}--x-s3"
}
