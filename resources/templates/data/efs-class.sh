# This replaces the file system's present rules. A day and a week are the shortest waits that EFS allows.
home=${1:?Give the id of the EFS file system that holds the original. Find it with: aws efs describe-file-systems}
aws efs put-lifecycle-configuration --region {{home_region}} --file-system-id "$home" --lifecycle-policies \
%if to_archive
    '[{"TransitionToIA": "AFTER_1_DAY"}, {"TransitionToArchive": "AFTER_7_DAYS"}]'
%else
    '[{"TransitionToIA": "AFTER_1_DAY"}]'
%end
