#include "core/deploy/save.h"
#include "tests/core/deploy/exported.h"
#include "tests/support/test.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace stoker {

class DeploymentTest : public QObject {
    Q_OBJECT

private slots:
    void everyTargetWritesAFileOrSaysWhyNot() {
        for (const QString& name : test::caseNames()) {
            const test::Exported& each = test::exported(name);
            for (const std::string& target : targetNames()) {
                QVERIFY2(target == "fill" || !each.deployment.filesOf(target).empty() || each.hasGap(target),
                         qPrintable(name + ' ' + target.c_str()));
            }
        }
    }

    void aServiceWithoutTemplatesSaysSo() {
        const test::Exported& known = test::exported("s3-cache");
        Option option = known.option();
        option.layout.storage.service = "new";
        const Deployment deployment = deploy(known.advice, option, {});
        QVERIFY(deployment.files.empty());
        QCOMPARE(deployment.gaps.size(), targetNames().size());
    }

    void inventsNoIdAndCanFindEveryMissingOne() {
        const QRegularExpression id("\\b(fs|fc|svm|fsvol|subnet|vpc|sg|rtb)-[0-9a-f]{4}|\\b\\d{12}:");
        for (const QString& name : test::caseNames()) {
            const Deployment& deployment = test::exported(name).deployment;
            for (const DeployFile& file : deployment.files) {
                const auto text = QString::fromStdString(file.text);
                QVERIFY2(!text.contains(id) && !text.contains("\n%"),
                         qPrintable(name + ' ' + file.path.c_str()));
            }
            for (const Setting& setting : deployment.settings) {
                const bool optional =
                    setting.input->key == "prefix" || setting.input->key == "alarm_topic_arn";
                QVERIFY(optional || !setting.fallback.empty() || !setting.finder.empty());
            }
        }
    }

    void theScenariosNameStaysInOneComment() {
        const QString name = "Données \"a\" 'b' $(reboot) ${BUCKET} {{name}}\nreboot\u2028reboot\\";
        const auto result = test::exportedLayout(QJsonObject{
            {"storage", QJsonObject{{"service", "fsx_lustre"}}}, {"with", QJsonObject{{"name", name}}}});
        for (const DeployFile& file : result.value().deployment.files) {
            const QStringList lines = QString::fromStdString(file.text).split('\n').filter("reboot");
            if (file.path.ends_with(".json")) {
                QVERIFY(lines.isEmpty() && !QJsonDocument::fromJson(file.text.c_str()).isNull());
            } else if (file.path != "README.md") {
                QCOMPARE(lines.size(), 1);
                QVERIFY(lines[0].startsWith("# Written by Stoker for Données \"a\" 'b' $(reboot) ${BUCKET} "
                                            "{{name}} reboot reboot\\: "));
            }
        }
        QVERIFY(result->text("README.md")
                    .startsWith("# Données \"a\" 'b' \\$(reboot) \\${BUCKET} {{name}} reboot"));
    }

    void nodesMayOnlyReadTheOriginal() {
        Entries entries;
        QVERIFY(entries.enter("prefix", "train"));
        const auto main =
            QString::fromStdString(test::deployedWith("s3-cache", entries).file("terraform/main.tf")->text)
                .simplified();
        QVERIFY(main.contains(
            "actions = [\"s3:GetObject\"] resources = [\"arn:aws:s3:::${var.bucket}/train/*\"]"));
        QVERIFY(main.contains(
            "\"s3:DeleteObject\"] resources = [\"arn:aws:s3:::${local.work_bucket}/stoker-checkpoints/*\"]"));
        QCOMPARE(main.count("s3:PutObject"), 1);
    }

    void nodesMayWriteWhatTheJobWritesEachEpoch() {
        const auto result = test::exportedLayout(
            QString("{'storage': {'service': 's3'}, 'with': {'checkpoint': null, "
                    "'training': {'profile': 'resnet50', 'epochs': 3, 'write_per_epoch': '1 GB'}}}"));
        QVERIFY(result->text("terraform/main.tf")
                    .simplified()
                    .contains("\"s3:DeleteObject\"] resources = "
                              "[\"arn:aws:s3:::${local.work_bucket}/stoker-output/*\"]"));
        QVERIFY(result->text("README.md").contains("stoker-output/"));
    }

    void s3FilesKeepsItsFastTierUntilTheNextRun() {
        const auto result =
            test::exportedLayout(QString("{'storage': {'service': 's3_files'}, 'with': {'usage': "
                                         "{'runs_per_month': 0.25, 'months': 12}}}"));
        // Twice four months of 730 hours.
        QVERIFY(result->text("terraform/main.tf").contains("days_after_last_access = 244"));
    }

    void theDatasetsLinkNeverExports() {
        const QJsonObject link =
            test::exported("lustre-scratch-2").request("fsx create-data-repository-association");
        QCOMPARE(link["DataRepositoryPath"], "s3://${BUCKET}/");
        QCOMPARE(link["S3"].toObject().keys(), QStringList{"AutoImportPolicy"});
        QVERIFY(link["BatchImportMetaDataOnCreate"].toBool());
    }

    void resultsAreExportedBeforeAnythingIsDeleted() {
        const Deployment& deployment = test::exported("lustre-scratch-2").deployment;
        QVERIFY(deployment.file("data/export.sh")->stage < deployment.file("terraform/delete.sh")->stage);
    }

    void nothingDeletesTheDatasHome() {
        const test::Exported& home = test::exported("efs-home");
        QVERIFY(std::ranges::none_of(
            home.deployment.files, [](const DeployFile& file) { return file.path.ends_with("delete.sh"); }));
        QVERIFY(home.text("terraform/main.tf").contains("prevent_destroy = true"));
    }

    void theNearestLimitGetsTheFirstAlarm() {
        const auto firstAlarm = [](const QString& fileSize) {
            const auto result =
                test::exportedLayout("{'storage': {'service': 'fsx_lustre', 'capacity': '1200 GiB', "
                                     "'throughput_per_tib': 125}, 'cache': 'none',"
                                     " 'with': {'dataset': {'size': '100 GB', 'file_size': '" +
                                     fileSize + "'}, 'checkpoint': null}}");
            return result.value().request("cloudwatch put-metric-alarm")["AlarmName"].toString();
        };
        QCOMPARE(firstAlarm("100 MB"), "stoker-disks");
        QCOMPARE(firstAlarm("10 KB"), "stoker-metadata");
    }

    void savingReplacesNothingUnasked() {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.path().toStdU16String();
        std::vector<DeployFile> files{{.path = "a/new.sh", .text = "#!/bin/sh\n"},
                                      {.path = "kept", .text = "mine"}};
        QVERIFY(saveFiles(std::span(files).last(1), path, false));
        files.back().text = "ours";
        QCOMPARE(filesInTheWay(files, path), std::vector<std::string>{"kept"});
        QVERIFY(!saveFiles(files, path, false) && !QFile::exists(folder.filePath("a")));
        QVERIFY(saveFiles(files, path, true) && saveFiles(files, path, false));
        QVERIFY(QFile::permissions(folder.filePath("a/new.sh")).testFlag(QFile::ExeOwner));
    }
};

STOKER_TEST(DeploymentTest)

} // namespace stoker

#include "deployment_test.moc"
