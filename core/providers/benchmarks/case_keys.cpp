#include "core/providers/benchmarks/case_keys.h"

#include "core/base/text.h"
#include "core/providers/benchmarks/other_providers.h"

#include <algorithm>
#include <array>

namespace stoker::benchmarks {
namespace {

constexpr std::string_view caseServices =
    "s3 s3_express s3_files efs fsx_lustre fsx_ontap fsx_openzfs fsx_windows file_cache ebs local_nvme ontap "
    "gcs gcs_rapid google_managed_lustre filestore netapp_volumes hyperdisk blob blob_premium "
    "azure_managed_lustre netapp_files azure_files managed_disk beegfs lustre storage_scale ceph weka vast "
    "minio juicefs alluxio";
constexpr std::string_view caseDeployments =
    "SCRATCH_1 SCRATCH_2 PERSISTENT_1 PERSISTENT_2 SINGLE_AZ_1 SINGLE_AZ_2 SINGLE_AZ_3 SINGLE_AZ_HA_1 "
    "SINGLE_AZ_HA_2 MULTI_AZ_1 MULTI_AZ_2 CACHE_1 gp2 gp3 io1 io2 st1 sc1 FLEX STANDARD PREMIUM EXTREME "
    "BASIC_SSD ZONAL REGIONAL Ultra Flexible AMLFS-Durable-Premium-20 AMLFS-Durable-Premium-40 "
    "AMLFS-Durable-Premium-125 AMLFS-Durable-Premium-250 AMLFS-Durable-Premium-500";

std::span<const CaseKey> storageCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"service", Word, caseServices},
        {"client", Word,
         "sdk aws_cli crt s5cmd s3_connector mountpoint s3fs fastfile sagemaker_file other_fuse nfs "
         "efs_utils pnfs lustre lustre_efa lustre_gds smb block gcsfuse blobfuse2 beegfs weka_dpdk cephfs "
         "librbd"},
        {"deployment", Word, caseDeployments},
        {"storage_type", Word, "SSD HDD INTELLIGENT_TIERING"},
        {"throughput_mode", Word, "bursting provisioned elastic"},
        {"performance_mode", Word, "generalPurpose maxIO"},
        {"region", Label},
        {"same_zone", Flag},
        {"capacity_bytes", Size},
        {"provisioned_bytes_per_second", Rate},
        {"bytes_per_second_per_tib", Rate},
        {"permitted_at_least_bytes_per_second", Rate},
        {"provisioned_iops", Number},
        {"metadata_iops", Number},
        {"read_metering_ratio", Number},
        {"burst_credits", Word, "available exhausted"},
        {"rated_read_bytes_per_second", Rate},
        {"rated_write_bytes_per_second", Rate},
        {"rated_read_iops", Number},
        {"rated_write_iops", Number},
        {"memory_cache_bytes", Size, "", true},
        {"nvme_cache_bytes", Size, "", true},
        {"ha_pairs", Number},
        {"controllers", Number},
        {"shelves", Number},
        {"drives", Number},
        {"raid", Word, "raid0 raid1 raid10"},
        {"file_system", Word, "btrfs ext4 xfs zfs"},
        {"volume_style", Word, "FLEXVOL FLEXGROUP"},
        {"export", Word, "sync async"},
        {"object_storage_targets", Number},
        {"stripe_count", Number},
        {"stripe_size_bytes", Size},
        {"linked_to_s3", Flag},
        {"loaded_from_s3", Flag},
        {"connections", Number},
        {"nfs_version", Word, "3 4.0 4.1 4.2"},
        {"rsize_bytes", Size},
        {"wsize_bytes", Size},
        {"read_ahead_bytes", Size, "", true},
        {"session_trunking", Flag},
        {"rdma", Flag},
        {"tls", Flag},
        {"part_size_bytes", Size},
        {"data_cache", Flag},
        {"hierarchical_namespace", Flag},
        {"large_volume", Word, "large breakthrough"},
        {"servers", Number},
        {"server_type", Label},
        {"server_nic_bytes_per_second", Rate},
        {"protection", Label},
        {"origin"},
        {"destination"},
    });
    return keys;
}

std::span<const CaseKey> endCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"service", Word, caseServices},
        {"deployment", Word, caseDeployments},
        {"capacity_bytes", Size},
        {"provisioned_bytes_per_second", Rate},
        {"provisioned_iops", Number},
    });
    return keys;
}

std::span<const CaseKey> clientsCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"platform", Word, "ec2 sagemaker gce azure_vm on_premises"},
        {"nic_limit", Word, "both egress"},
        {"instance_type", Label},
        {"nodes", Number},
        {"nic_bytes_per_second", Rate},
        {"nic_burst_bytes_per_second", Rate},
        {"nic_ip_bytes_per_second", Rate},
        {"nic_burst_credits", Word, "available exhausted"},
        {"cluster_placement_group", Flag},
        {"ebs_bytes_per_second", Rate},
        {"ebs_burst_bytes_per_second", Rate},
        {"ebs_iops", Number},
        {"ebs_burst_iops", Number},
        {"cpu_threads", Number},
        {"memory_bytes", Size},
        {"concurrency_per_node", Number},
        {"queue_depth", Number},
        {"tool"},
    });
    return keys;
}

std::span<const CaseKey> dataCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"operation", Word, "read write copy list open_close"},
        {"pattern", Word, "sequential random whole_file"},
        {"total_bytes", Size, "", true},
        {"file_count", Number},
        {"directory_count", Number},
        {"file_size_bytes", Size, "", true},
        {"request_size_bytes", Size},
        {"sample_size_bytes", Size},
        {"sharing", Word, "disjoint same_data"},
        {"direct_io", Flag},
        {"sync", Word, "never at_end each_file each_request"},
        {"compressible", Flag},
        {"cache", Word, "cold client_cold server_warm client_warm exceeds_cache unknown"},
        {"target", Word, "host_memory gpu_memory"},
        {"open_timed", Flag},
        {"run_seconds", Time},
    });
    return keys;
}

std::span<const CaseKey> computeCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"gpu", Label},
        {"count", Number},
        {"emulated", Flag},
        {"model", Word, "bert cosmoflow dlrm llm resnet18 resnet50 resnet101 retinanet unet3d vit other"},
        {"batch_size", Number},
        {"samples_per_epoch", Number},
        {"epochs", Number},
        {"unstarved_samples_per_second", Number},
        {"unstarved_rate_origin", Word,
         "declared_step_time synthetic_data_run_in_source local_disk_run_in_source best_run_in_source "
         "estimate"},
    });
    return keys;
}

std::span<const CaseKey> measuredCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"metric", Word, "throughput operation_rate sample_rate duration latency_mean latency_p50"},
        {"value"},
        {"unit"},
        {"as_published"},
        {"range"},
        {"also"},
    });
    return keys;
}

std::span<const CaseKey> topCaseKeys() {
    using enum CaseKey::Kind;
    static constexpr auto keys = std::to_array<CaseKey>({
        {"id"},
        {"source_id"},
        {"source"},
        {"year", Number},
        {"kind", Word, "io training staging checkpoint"},
        {"group"},
        {"storage"},
        {"clients"},
        {"data"},
        {"compute"},
        {"measured"},
        {"assumed"},
        {"quality"},
        {"note"},
    });
    return keys;
}

} // namespace

std::span<const CaseKey> caseKeys(std::string_view object) {
    if (object == "origin" || object == "destination") {
        return endCaseKeys();
    }
    if (object == "storage") {
        return storageCaseKeys();
    }
    if (object == "clients") {
        return clientsCaseKeys();
    }
    if (object == "data") {
        return dataCaseKeys();
    }
    if (object == "compute") {
        return computeCaseKeys();
    }
    return object == "measured" ? measuredCaseKeys() : topCaseKeys();
}

bool hasBenchmarkCases(std::string_view service) {
    return std::ranges::count(splitAt(caseServices, " "), service) > 0 && !isOfOtherProvider(service);
}

} // namespace stoker::benchmarks
