#include "tests/support/advising.h"
#include "tests/support/test.h"
#include "tests/ui/report/pdf_reading.h"
#include "tests/ui/results/results_driver.h"

#include <QComboBox>

namespace stoker {

class ServingWindowTest : public QObject {
    Q_OBJECT

    static const serving::Advice& adviceIn(test::WindowDriver& driver) {
        return std::get<serving::Advice>(*driver.window.workbench().anyAdvice());
    }

private slots:
    void goesFromNewToAnExport() {
        test::ResultsDriver driver;
        driver.trigger("newServing");
        driver.type("serving.fleet.replicas_at_once", "20");
        driver.type("serving.goal.max_cold_start", "15 min");
        driver.click("serving.section.layouts");
        driver.click("serving.addLayout");
        driver.choose("servingLayout.loader", "download");
        driver.click("servingLayout.apply");
        // 141 GB reach a default volume at 125 MiB/s.
        QVERIFY(adviceIn(driver).today()->weights() > 1076 * units::second);
        QVERIFY(!adviceIn(driver).today()->meetsGoal());
        QVERIFY(driver.label("plan.headline").contains("S3"));
        for (const auto& [tab, part] : {std::pair("cold-start", "replicasChart"),
                                        {"cost", "startCostChart"},
                                        {"features", "features.headline"}}) {
            driver.window.results().showTab(tab);
            driver.awaitResults();
            QVERIFY2(std::ranges::any_of(driver.window.findChildren<QWidget*>(part), &QWidget::isVisible),
                     tab);
        }

        const QString text = test::pdfPages(driver.exportPdf()).join(' ');
        QVERIFY(text.contains(test::dollarsAndCents(adviceIn(driver).options.front().total()->dollars())));
        QVERIFY(text.contains("Timeline of a cold start"));
    }

    void aTimedLoadCalibratesTheSelectedOption() {
        test::ResultsDriver driver;
        driver.trigger("newServing");
        driver.trigger("calibrate");
        driver.fill("timedLoad.time", "5 min");
        driver.fill("timedLoad.replicas", "4");
        driver.click("timedLoad.apply");
        QVERIFY(test::isWithin(adviceIn(driver).option("measured")->weights() / units::minute, 5, 0.01));
    }
};

STOKER_TEST(ServingWindowTest)

} // namespace stoker

#include "serving_window_test.moc"
