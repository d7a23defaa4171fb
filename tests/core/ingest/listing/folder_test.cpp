#include "tests/core/ingest/listing/scanning.h"

#include <QDir>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace stoker::test {

class FolderScanTest : public QObject {
    Q_OBJECT

private slots:
    void wideAndDeepFoldersAreCountedOnce() {
        const QTemporaryDir top;
        for (int size = 0; size < 1000; ++size) {
            writeContent(top.filePath("flat/" + QString::number(size)), QByteArray(size, 'x'));
            writeContent(top.filePath(QString("wide/%1/.%2").arg(size % 200).arg(size)), "x");
        }
        writeContent(top.filePath(QString("d/").repeated(60) + "mañana.txt"), "1234567");
        const auto scan = scanAt(top.path());
        COMPARE_SCAN(scan, "2001 files, 500507 bytes", "");
        QCOMPARE(detailOf(*scan, "folders"), 262);
        QCOMPARE(scan->median, 1U);
    }

    void anEmptyOrMissingFolderIsRefused() {
        const QTemporaryDir top;
        COMPARE_SCAN(scanAt(top.path()), "refused", "no files");
        QCOMPARE(scanAt(top.filePath("absent")).error().kind, Error::Kind::Io);
    }

    void itCanBeCancelled() {
        const auto cancel = [](const ScanProgress& /*progress*/) { return false; };
        COMPARE_SCAN(scanAt(listingFixture("same"), cancel), "refused", "cancelled");
        COMPARE_SCAN(scanAt(listingFixture("same/du.txt"), cancel), "refused", "cancelled");
    }

#ifdef Q_OS_UNIX
    void linksAreNotFollowedAndPipesNotOpened() {
        const QTemporaryDir top;
        writeContent(top.filePath("data/a"), "12345");
        QVERIFY(QFile::link(top.path(), top.filePath("data/loop")) &&
                QFile::link("a", top.filePath("data/b")));
        QVERIFY(QFile::link("nowhere", top.filePath("data/c")) && QFile::link("data", top.filePath("entry")));
        QCOMPARE(mkfifo(qPrintable(top.filePath("data/pipe")), 0600), 0);
        COMPARE_SCAN(scanAt(top.filePath("entry")), "1 files, 5 bytes", "3 symbolic links");
    }

    void anUnreadableFolderIsCountedAndNamed() {
        const QTemporaryDir top;
        writeContent(top.filePath("a"), "12345");
        writeContent(top.filePath("locked/b"), "123");
        chmod(qPrintable(top.path()), 0755);
        chmod(qPrintable(top.filePath("locked")), 0);
        // Permissions do not bind root, so it scans as nobody.
        const uid_t user = geteuid();
        if (user == 0 && seteuid(65534) != 0) {
            QSKIP("Root cannot give up its rights here.");
        }
        const auto scan = scanAt(top.path());
        QCOMPARE(seteuid(user), 0);
        chmod(qPrintable(top.filePath("locked")), 0700);
        COMPARE_SCAN(scan, "1 files, 5 bytes, incomplete", "locked (Permission denied)");
        QCOMPARE(detailOf(*scan, "unreadable_folders"), 1);
    }
#endif
};

STOKER_TEST(FolderScanTest)

} // namespace stoker::test

#include "folder_test.moc"
