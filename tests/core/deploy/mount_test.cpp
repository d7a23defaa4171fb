#include "tests/core/deploy/exported.h"
#include "tests/support/test.h"

namespace stoker {

class DeployMountTest : public QObject {
    Q_OBJECT

private slots:
    void writesTheFstabLine_data() {
        QTest::addColumn<QString>("line");
        const auto row = [](const char* name, const char* line) { QTest::newRow(name) << line; };
        row("s3-stock",
            "s3://${BUCKET}/ /mnt/data mount-s3 ro,allow-other,region=us-east-1,_netdev,nofail,nosuid,nodev");
        row("s3-files", "${FILE_SYSTEM_ID}:/ /mnt/data s3files _netdev,nofail");
        row("efs-elastic", "${FILE_SYSTEM_ID}:/ /mnt/data efs tls,iam,noresvport,_netdev,nofail");
        row("efs-provisioned",
            "${FILE_SYSTEM_ID}:/ /mnt/data efs tls,iam,noresvport,az=${ZONE},_netdev,nofail");
        row("efs-bursting",
            "${FILE_SYSTEM_ID}.efs.us-east-1.amazonaws.com:/ /mnt/data nfs nfsvers=4.1,rsize=1048576,"
            "wsize=1048576,hard,timeo=600,retrans=2,noresvport,_netdev,nofail");
        row("lustre-scratch-2",
            "${FILE_SYSTEM_ID}.fsx.us-east-1.amazonaws.com@tcp:/${MOUNT_NAME} /mnt/data lustre "
            "relatime,flock,"
            "_netdev,nofail,x-systemd.automount,x-systemd.requires=systemd-networkd-wait-online.service");
        row("ontap-single-2",
            "${SVM_ID}.${FILE_SYSTEM_ID}.fsx.us-east-1.amazonaws.com:/data /mnt/data nfs vers=4.1,hard,"
            "timeo=600,nconnect=16,rsize=262144,wsize=262144,fsc,_netdev,nofail");
        row("openzfs-single-1",
            "${FILE_SYSTEM_ID}.fsx.us-east-1.amazonaws.com:/fsx /mnt/data nfs vers=4.1,hard,timeo=600,"
            "nconnect=16,rsize=524288,wsize=524288,_netdev,nofail");
        row("windows-single-1",
            "//${SERVER}/share /mnt/data cifs vers=3.1.1,sec=ntlmsspi,cred=/etc/stoker.credentials,"
            "cache=strict,noperm,_netdev,nofail");
        row("netapp-trunking",
            "${SERVER}:/data /mnt/data nfs vers=4.1,hard,timeo=600,max_connect=16,_netdev,nofail");
        row("netapp-rdma",
            "${SERVER}:/data /mnt/data nfs vers=4.1,hard,timeo=600,proto=rdma,port=20049,write=eager,"
            "max_connect=16,rsize=262144,wsize=262144,_netdev,nofail");
    }

    void writesTheFstabLine() {
        QFETCH(QString, line);
        QCOMPARE(test::exported(QTest::currentDataTag()).text("mount/fstab").trimmed().section('\n', -1),
                 line + " 0 0");
    }

    void aTunedMountpointHasTheModelledSettings() {
        const auto tuned = test::exportedLayout(
            "{'storage': {'service': 's3'}, 'client': 'mountpoint', 'tuned': true, 'cache_size': '1 GiB',"
            " 'with': {'training': {'profile': 'resnet50', 'epochs': 3, 'workers_per_gpu': 5}}}");
        const QString script = tuned.value().text("mount/mount.sh");
        for (const char* part :
             {"--read-only", "--metadata-ttl=indefinite", "--max-threads=40", "--read-part-size=16777216",
              "--max-cache-size=1024", "mount -t tmpfs -o size=1024m"}) {
            QVERIFY2(script.contains(part), part);
        }
    }

    void usesWhatWasEntered() {
        Entries entries;
        QVERIFY(entries.enter("file_system_id", "fs-0123456789abcdef0") &&
                entries.enter("mount_name", "k4i7bbmv") && entries.enter("mount_point", "/fsx"));
        const auto script =
            QString::fromStdString(test::deployedWith("lustre-efa", entries).file("mount/mount.sh")->text);
        QVERIFY(script.contains("\"fs-0123456789abcdef0.fsx.us-east-1.amazonaws.com@tcp:/k4i7bbmv\" /fsx\n"));
        QVERIFY(!script.contains("${"));
    }

    void aClientWithoutAMountSaysSo() {
        for (const char* name : {"s3-sdk", "s3-connector", "s3-fastfile"}) {
            QVERIFY(test::exported(name).hasGap("mount") &&
                    test::exported(name).text("mount/fstab").isEmpty());
        }
    }
};

STOKER_TEST(DeployMountTest)

} // namespace stoker

#include "mount_test.moc"
