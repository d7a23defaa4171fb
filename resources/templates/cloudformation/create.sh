%include cloudformation/outputs.sh
%if multi_az && !service=fsx_windows
# FSx edits only route tables that carry this tag.
IFS=, read -r -a tables <<<"${ROUTE_TABLE_IDS}"
aws ec2 create-tags --region {{region}} --resources "${tables[@]}" --tags Key=AmazonFSx,Value=ManagedByAmazonFSx

%end
# Further arguments are parameters too, such as CreateS3Endpoint=false.
aws cloudformation deploy --region {{region}} --stack-name {{name}} --template-file "$here/template.yaml" \
    --capabilities CAPABILITY_NAMED_IAM --no-fail-on-empty-changeset --parameter-overrides \
%each parameters
    "{{Parameter}}={{value}}" \
%end
%if creates_storage
    CreateStorage=true \
%end
    "$@"
outputs >"$here/../outputs.env"
%if request_metrics

# A stack cannot switch on the metrics of a bucket that it does not own, so this does.
%if work_bucket_feeds
metered=$(sed -n 's/^WORK_BUCKET=//p' "$here/../outputs.env")
%else
metered="{{stored_bucket}}"
%end
aws s3api put-bucket-metrics-configuration --region {{region}} --bucket "$metered" --id {{name}} \
    --metrics-configuration Id={{name}}
%end
