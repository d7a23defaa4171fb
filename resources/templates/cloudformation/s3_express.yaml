  # A directory bucket is encrypted and private by itself.
  Storage:
    Type: AWS::S3Express::DirectoryBucket
    Condition: HasStorage
    Properties:
      BucketName: "${STORE_BUCKET}"
      DataRedundancy: SingleAvailabilityZone
      LocationName: "${ZONE_ID}"
