#include "core/io/quoting.h"
#include "core/io/shell_lines.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>

namespace stoker {

class ShellLinesTest : public QObject {
    Q_OBJECT

    static std::string_view awkwardScript();

private slots:
    void breaksBetweenWordsAndLeavesShortLinesAlone() {
        QCOMPARE(continuedInShell("aws s3 sync here there\nls\n", 40), "aws s3 sync here there\nls\n");
        QCOMPARE(continuedInShell("aws s3 sync here there\nls\n", 20),
                 "aws s3 sync here \\\n    there\nls\n");
        QCOMPARE(continuedInShell("# First copy all of the files.", 20),
                 "# First copy all \n# of the files.\n");
    }

    void aCommandThatIsCommentedOutCanBeUncommented() {
        QCOMPARE(continuedInShell("#aws s3 sync here there\n", 21), "#aws s3 sync here \\\n#    there\n");
    }

    void bashDoesTheSameAtEveryWidth() {
        if (QStandardPaths::findExecutable("bash").isEmpty()) {
            QSKIP("There is no bash.");
        }
        for (std::size_t columns = 16; columns <= 120; ++columns) {
            const std::string script = continuedInShell(awkwardScript(), columns);
            for (const std::string_view line : linesOf(script)) {
                QVERIFY2(std::cmp_less_equal(QString::fromUtf8(line).size(), columns), script.c_str());
            }
            QVERIFY(QString::fromStdString(script).toStdString() == script);
            QProcess bash;
            bash.setProcessChannelMode(QProcess::MergedChannels);
            bash.start("bash", {"-c", QString::fromStdString(script)});
            QVERIFY(bash.waitForFinished());
            QCOMPARE(QString::fromUtf8(bash.readAll()),
                     "<{\"Name\": \"it's one word\", \"Place\": \"Zürich, 東京\"}><two  a \"b\" \\ c) d><e f>"
                     "<><a#b><it's (not) \"closed\">");
        }
    }
};

// After the class, since moc loses its place in a raw string.
std::string_view ShellLinesTest::awkwardScript() {
    return R"sh(# A comment that ends in a command: echo deleted
printf '<%s>' '{"Name": "it'\''s one word", "Place": "Zürich, 東京"}' "two  $(printf %s 'a "b" \ c)') d" e\ f
[[ $(printf %s 'not yet complete') == complete ]] && echo deleted # and so it is kept: echo deleted
printf '<%s>' "${#HOME}0" a#b \
    "it's (not) \"closed\"" | tr -d 0-9
)sh";
}

STOKER_TEST(ShellLinesTest)

} // namespace stoker

#include "shell_lines_test.moc"
