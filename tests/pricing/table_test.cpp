#include "pricing/bundled_prices.h"
#include "pricing/export.h"
#include "tests/pricing/support.h"

#include <QStringEncoder>

namespace stoker::test {

class TableTest : public QObject {
    Q_OBJECT

    PriceSandbox sandbox_;
    static QByteArray headed(const QByteArray& rows) {
        return "region,service,item,unit,usd,tier_from,tier_to\n" + rows;
    }

private slots:
    void spreadsheetFormsGiveTheSamePrices_data() {
        QTest::addColumn<QByteArray>("file");
        const QByteArray plain =
            headed("us-east-1,ec2,g5.xlarge,hour,1.006,,\nus-east-1,ebs,io2_iops,IOPS-month,0.065,0,32000\n"
                   "us-east-1,ebs,io2_iops,IOPS-month,4e-2,32000,\n");
        const auto changed = [&](const char* from, const char* to) {
            return QByteArray(plain).replace(from, to);
        };
        const auto encoded = [&](QStringConverter::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)
                .encode(QString(changed(",", "\t")));
        };
        QTest::newRow("plain") << plain;
        QTest::newRow("German") << changed(",", ";")
                                       .replace("1.006", "1,006")
                                       .replace("0.065", "0,065")
                                       .replace("32000", "32.000");
        QTest::newRow("grouped") << changed("32000", "\"32,000\"");
        QTest::newRow("scientific") << changed(",", ";").replace("1.006", "1,006E+00");
        QTest::newRow("BOM and CRLF") << "\xEF\xBB\xBF" + changed("\n", "\r\n");
        QTest::newRow("UTF-16LE") << encoded(QStringConverter::Utf16LE);
        QTest::newRow("UTF-16BE") << encoded(QStringConverter::Utf16BE);
        QTest::newRow("titles") << "Our prices,,\n,,\n" + plain + ",,,,,,\n";
        QTest::newRow("dollars") << changed("1.006", "$1.006").replace("0.065", " 0.065 USD");
        QTest::newRow("upper case") << plain.toUpper();
        QTest::newRow("Windows-1252")
            << changed("\n", ",Caf\xE9\n").replace("tier_to,Caf\xE9", "tier_to,source");
        QTest::newRow("gzip") << gzipped(plain);
    }
    void spreadsheetFormsGiveTheSamePrices() {
        QFETCH(QByteArray, file);
        QCOMPARE(sandbox_.read(file), "us-east-1 ebs io2_iops 0.065@0; us-east-1 ebs io2_iops 0.04@32000; "
                                      "us-east-1 ec2 g5.xlarge 1.006");
    }

    void badTablesAreRefusedAndTheStoreIsUntouched_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("message");
        const QByteArray p5 = "us-east-1,ec2,p5.48xlarge,hour,";
        const QByteArray s3 = "us-east-1,s3_standard,storage,GB-month,";
        QTest::newRow("negative") << headed(p5 + "-1,,\n")
                                  << "line 2: The price of us-east-1 ec2 p5.48xlarge is negative";
        QTest::newRow("blank") << headed(p5 + ",,\n") << "line 2, usd: There is no price";
        QTest::newRow("euros") << headed(p5 + "€50,,\n") << "another currency";
        QTest::newRow("Windows-1252") << headed(s3 + "1,0,51\xA0"
                                                     "200\n")
                                      << "is not in UTF-8";
        QTest::newRow("unit") << headed("us-east-1,efs,storage_ia,TB-month,25,,\n")
                              << "line 2: us-east-1 efs storage_ia is priced per GB-month";
        QTest::newRow("duplicate") << headed(p5 + "1,,\n" + p5 + "1,,\n")
                                   << "line 3: This is a duplicate row";
        QTest::newRow("overlap") << headed(s3 + "1,0,100\n" + s3 + "2,50,\n") << "line 3: The bands";
        QTest::newRow("part of a unit") << headed(s3 + "1,0,51.2\n") << "not in whole units";
        QTest::newRow("gap") << headed(s3 + "1,0,100\n") << "no price from 100 on";
        QTest::newRow("cut short") << headed(p5 + "5") << "line 2: The row has 5 cells";
        QTest::newRow("bare decimal comma") << headed(p5 + "55,04,,\n") << "line 2: The row has 8 cells";
        QTest::newRow("thousands or not")
            << QByteArray("region;service;item;usd\nus-east-1;ec2;g5.xlarge;1,006\n")
            << "thousands or decimals";
        QTest::newRow("day or month")
            << QByteArray("region,service,item,usd,as_of\nus-east-1,ec2,g5.xlarge,1,01/02/2026\n")
            << "2026-02-01 or 2026-01-02";
        QTest::newRow("misspelt column")
            << QByteArray("region,service,item,usd,negotiatd\n") << "Did you mean negotiated";
        QTest::newRow("no region") << headed(",ec2,p5.48xlarge,hour,1,,\n") << "is not a region";
    }
    void badTablesAreRefusedAndTheStoreIsUntouched() {
        QFETCH(QByteArray, file);
        QFETCH(QString, message);
        VERIFY_MENTIONS(sandbox_.import(file), message);
        QCOMPARE(sandbox_.store().versions()->size(), 1);
    }

    void otherDatesSettleTheOrderOfDayAndMonth() {
        const auto file =
            pricing::readPriceFile(sandbox_.write("region,service,item,usd,as_of\nus-east-1,ec2,a.b,1,"
                                                  "01/02/2026\nus-east-1,ec2,a.c,1,10/22/2025\n"));
        QCOMPARE(file->prices.at(0).price.provenance.date, "2026-01-02");
    }

    void aSourceMayNameTheColumnsOfAnOfferFile() {
        QCOMPARE(sandbox_.read("region,service,item,usd,source,as_of\n"
                               "us-east-1,ec2,g5.xlarge,2,PricePerUnit in FormatVersion v1.0,2026-12-01\n"),
                 "us-east-1 ec2 g5.xlarge 2");
    }

    void anExportComesBackUnchanged() {
        const pricing::PriceSet content = sandbox_.store().current()->content;
        QCOMPARE(content.listPrices.size(), 8029);
        for (const std::string name : {"table.csv", "table.json"}) {
            QVERIFY(pricing::exportTable(content, sandbox_.path(name)));
            QVERIFY(pricing::proposeImport(pricing::readPriceFile(sandbox_.path(name)).value(),
                                           {"admin", "2026-12-31T10:00:00Z"})
                        .change({})
                        ->listPrices == content.listPrices);
        }
    }

    void aPartialFileUpdatesOnlyWhatItHolds() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import(headed("us-east-1,s3_standard,storage,GB-month,0.02,51200,512000\n")), "");
        const PriceBook book = sandbox.inForce();
        QCOMPARE(amounts(book, "s3_standard", "storage"), "0.023 0.02 0.021");
        QCOMPARE(book.all().size(), pricing::bundledPrices()->all().size());
    }

    void anEditedFigureDoesNotKeepTheOldSource() {
        const PriceSandbox sandbox;
        QVERIFY(
            pricing::exportTable(sandbox.store().current()->content, sandbox.path("out.csv"), "us-east-1"));
        QCOMPARE(
            sandbox.import(
                contentOf(sandbox.path("out.csv")).replace("p5.48xlarge,hour,55.04", "p5.48xlarge,hour,50")),
            "");
        const PriceBook book = sandbox.inForce();
        const Provenance expected{"Entered in input, imported by admin", "2026-12-25", Confidence::Estimate};
        QVERIFY(book.find("us-east-1", "ec2", "p5.48xlarge").front().provenance == expected);
    }
};

STOKER_TEST(TableTest)

} // namespace stoker::test

#include "table_test.moc"
