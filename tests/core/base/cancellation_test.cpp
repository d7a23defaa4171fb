#include "core/any_kind/any_advice.h"
#include "core/base/cancellation.h"
#include "core/storage/registry.h"
#include "tests/support/advising.h"
#include "tests/support/source_text.h"
#include "tests/support/test.h"

namespace stoker {

class CancellationTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindOfSearchStopsAndOnlyInsideItsScope() {
        for (const QString name : {"video", "platform-start-up", "serving-8b-scale-often"}) {
            const Scenario scenario = test::orThrow(
                readScenario(test::sourceText("resources/examples/" + name + ".stoker"), serviceInputs()));
            const auto advise = [&] { return adviseOn(scenario, test::sharedCatalog(), test::listPrices()); };
            const std::atomic_bool overtaken = true;
            {
                const CancelledBy cancelling(overtaken);
                QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = advise());
            }
            QVERIFY(advise().has_value());
        }
    }
};

STOKER_TEST(CancellationTest)

} // namespace stoker

#include "cancellation_test.moc"
