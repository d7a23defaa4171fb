#include "pricing/bundled_prices.h"
#include "pricing/reference_data.h"
#include "pricing/store/database.h"
#include "pricing/store/schema.h"
#include "tests/pricing/support.h"

#include <QDir>

namespace stoker::test {

class StoreTest : public QObject {
    Q_OBJECT

    static QByteArray p5At(const QByteArray& usd) {
        return "region,service,item,usd\nus-east-1,ec2,p5.48xlarge," + usd;
    }
    static QString fileOf(const PriceSandbox& sandbox) {
        return QString::fromStdString(sandbox.path("store/prices.sqlite"));
    }
    static Result<> runSql(const PriceSandbox& sandbox, const char* sql) {
        pricing::Database database(fileOf(sandbox), {});
        return database.write([&]() -> Result<> {
            database.run(sql);
            return {};
        });
    }
    static void verifyFails(const PriceSandbox& sandbox, const QString& why) {
        const QByteArray before = contentOf(fileOf(sandbox).toStdString());
        const auto current = pricing::loadCurrentPrices(sandbox.locations());
        QVERIFY(!current && current.error().kind == Error::Kind::Io);
        VERIFY_MENTIONS(current.error().message.c_str(), why);
        QVERIFY(contentOf(fileOf(sandbox).toStdString()) == before);
    }

private slots:
    void aNewStoreHoldsTheBundledPrices() {
        const PriceBook book = PriceSandbox().inForce();
        const PriceBook bundled = pricing::bundledPrices().value();
        QVERIFY(std::ranges::equal(book.all(), bundled.all()));
        QCOMPARE(book.regions().size(), 41);
        QCOMPARE(std::ranges::count_if(book.all(), pricing::isInferred, &Price::provenance), 252);
        QCOMPARE(amounts(book, "ec2", "p5.48xlarge"), "55.04");
    }

    void aRegionIsReadAloneWithWhatIsNegotiated() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import("{\"discounts\": {\"all\": 10}}"), "");
        const std::vector<std::string> regions{"eu-west-1", "us-east-1"};
        const pricing::ReferenceData some = pricing::loadReferenceData(sandbox.locations(), regions).value();
        QCOMPARE(some.prices.regions(), regions);
        QCOMPARE(amounts(some.prices, "ec2", "p5.48xlarge"), "49.536");
        QVERIFY(some.catalog.instance("p5.48xlarge") != nullptr &&
                some.catalog.instance("a3-highgpu-8g") == nullptr);
        const std::vector<std::string> unknown{"xx-east-1"};
        QCOMPARE(pricing::loadReferenceData(sandbox.locations(), unknown).value().prices.regions(),
                 sandbox.inForce().regions());
    }

    void rollbackWalksBackAndIsAudited() {
        const PriceSandbox sandbox;
        for (const char* usd : {"50", "40", "40"}) {
            QCOMPARE(sandbox.import(p5At(usd)), "");
        }
        pricing::PriceStore store = sandbox.store();
        for (const char* expected : {"50", "55.04"}) {
            QVERIFY(store.rollBack(store.previous().value(), testStamp));
            QCOMPARE(amounts(sandbox.inForce(), "ec2", "p5.48xlarge"), expected);
        }
        QVERIFY(!store.previous());
        QCOMPARE(store.versions()->size(), 3);
        const auto trail = store.auditTrail().value();
        QCOMPARE(trail.size(), 5);
        QCOMPARE(trail[2].stamp.who + " " + trail[2].version + " " + trail[2].origin,
                 "admin import-2026-12-25-2 " + sandbox.path("input"));
    }

    void versionsNeverChange() {
        const PriceSandbox sandbox;
        pricing::Proposal proposal = pricing::proposeDiscount("all", "5", testStamp).value();
        proposal.note.name = "contract";
        QCOMPARE(sandbox.apply(proposal), "");
        proposal.change = pricing::proposeDiscount("all", "6", testStamp)->change;
        VERIFY_MENTIONS(sandbox.apply(proposal), "exists");
        QVERIFY(!runSql(sandbox, "UPDATE prices SET usd = '1'"));
        QVERIFY(!runSql(sandbox, "DELETE FROM audit"));
    }

    void minusZeroDoesNotLookLikeDamage() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.apply(pricing::proposeDiscount("s3", "-0", testStamp)), "");
        QVERIFY(sandbox.store().current());
        QCOMPARE(sandbox.import(syntheticOffer("AmazonEFS", {{"USE1-TimedStorage-ByteHrs",
                                                              {"-0,100,GB-Mo,0.4", "100,Inf,GB-Mo,0.2"}}})),
                 "");
        QCOMPARE(amounts(sandbox.inForce(), "efs", "storage_standard"), "0.4 0.2");
    }

    void aVersionThatWouldNotReadBackIsNotStored() {
        const PriceSandbox sandbox;
        pricing::Proposal proposal = pricing::proposeDiscount("all", "5", testStamp).value();
        proposal.change = [](pricing::PriceSet content) -> Result<pricing::PriceSet> {
            content.listPrices.front().tierTo = 0.5;
            return content;
        };
        VERIFY_MENTIONS(sandbox.apply(proposal), "cannot hold this change exactly");
        QCOMPARE(sandbox.store().versions()->size(), 1);
        QCOMPARE(sandbox.import(p5At("50")), "");
    }

    void aMigrationIsAllOrNothing() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import(p5At("50")), "");
        pricing::Database database(fileOf(sandbox), {});
        std::vector<pricing::Migration> known(pricing::migrations().begin(), pricing::migrations().end());
        known.push_back({"ALTER TABLE versions ADD COLUMN note TEXT", "NOT SQL"});
        QVERIFY(!database.write([&] { return pricing::migrate(database, known); }));
        QCOMPARE(amounts(sandbox.inForce(), "ec2", "p5.48xlarge"), "50");
        known.back().pop_back();
        QVERIFY(database.write([&] { return pricing::migrate(database, known); }));
        verifyFails(sandbox, "newer Stoker");
    }

    void aDamagedStoreIsLeftAlone() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import(p5At("12345.678")), "");
        const QByteArray whole = contentOf(fileOf(sandbox).toStdString());
        for (const QByteArray& damaged :
             {QByteArray(whole).replace("12345.678", "12345.679"), whole.left(9000), QByteArray(4096, 'x')}) {
            std::ignore = sandbox.write(damaged, "store/prices.sqlite");
            verifyFails(sandbox, "damaged");
        }
    }

    void anotherProgramsDatabaseIsLeftAlone() {
        const PriceSandbox sandbox;
        QDir().mkpath(sandbox.path("store").c_str());
        QVERIFY(runSql(sandbox, "CREATE TABLE other (a)"));
        verifyFails(sandbox, "not Stoker's");
    }

    void aLockedStoreSaysSo() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import(p5At("50")), "");
        pricing::Database holder(fileOf(sandbox), {});
        QVERIFY(holder.write([&]() -> Result<> {
            holder.run("PRAGMA locking_mode = EXCLUSIVE");
            holder.run("INSERT INTO settings VALUES ('a', 'b')");
            return {};
        }));
        const auto store = pricing::PriceStore::open(sandbox.path("store"), std::chrono::milliseconds(10));
        VERIFY_MENTIONS(store.error().message.c_str(), "locked");
    }

    void aReadOnlyStoreIsReadButNotWritten() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import(p5At("50")), "");
        // Permissions do not bind root. SQLite treats a write version above 2 as read-only for everyone.
        QByteArray bytes = contentOf(fileOf(sandbox).toStdString());
        bytes[18] = 3;
        std::ignore = sandbox.write(bytes, "store/prices.sqlite");
        QCOMPARE(amounts(sandbox.inForce(), "ec2", "p5.48xlarge"), "50");
        VERIFY_MENTIONS(sandbox.import(p5At("40")), "read-only");
    }
};

STOKER_TEST(StoreTest)

} // namespace stoker::test

#include "store_test.moc"
