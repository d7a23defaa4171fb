# A directory bucket is encrypted and private by itself.
made STORE_BUCKET || remember STORE_BUCKET "{{name}}-${ACCOUNT}--${ZONE_ID}--x-s3"
create STORE_BUCKET_ITSELF "" s3api create-bucket <<JSON
{"Bucket": "${STORE_BUCKET}", "CreateBucketConfiguration": {
  "Location": {"Type": "AvailabilityZone", "Name": "${ZONE_ID}"},
  "Bucket": {"Type": "Directory", "DataRedundancy": "SingleAvailabilityZone"}}}
JSON
