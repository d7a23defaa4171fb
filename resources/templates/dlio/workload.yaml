# Save this as configs/workload/{{name}}.yaml in DLIO 2's folder, then run it with one process for each GPU:
#   mpirun -np {{gpus}} dlio_benchmark workload={{name}} ++workload.workflow.generate_data=true ++workload.workflow.train=false
#   echo 3 | sudo tee /proc/sys/vm/drop_caches    (on every node)
#   mpirun -np {{gpus}} dlio_benchmark workload={{name}}
%if bucket
# DLIO needs a release with S3 support, and the right to write to the bucket.
%end
model:
  name: {{name}}

%if packed
framework: tensorflow
%else
framework: pytorch
%end

workflow:
  generate_data: false
  train: true
  checkpoint: false
%if bucket

storage:
  storage_type: s3
  storage_root: "{{bucket}}"
%end

dataset:
  data_folder: "{{folder}}"
%if packed
  format: tfrecord
%else
  format: npz
%end
  num_files_train: {{files}}
  num_subfolders_train: {{subfolders}}
  num_samples_per_file: {{samples_per_file}}
  record_length_bytes: {{sample_bytes}}

reader:
%if packed
  data_loader: tensorflow
  computation_threads: {{workers_per_gpu}}
%else
  data_loader: pytorch
%end
  batch_size: {{batch_size}}
  read_threads: {{workers_per_gpu}}
  prefetch_size: {{prefetch}}
  preprocess_time: {{decode_seconds}}
%if shuffle=none
  file_shuffle: "off"
  sample_shuffle: "off"
%else
  file_shuffle: seed
  sample_shuffle: seed
%end

train:
  epochs: 1
  computation_time: {{step_seconds}}

# The run passes within a tenth of the utilisation that Stoker expects.
metric:
  au: {{busy}}
