#include "ui/prices/prices_window.h"

#include "pricing/bundled_prices.h"
#include "pricing/export.h"
#include "ui/prices/download_page.h"
#include "ui/prices/history_page.h"
#include "ui/prices/negotiated_page.h"
#include "ui/prices/preview_page.h"
#include "ui/prices/table_page.h"
#include "ui/text.h"
#include "ui/widgets/page_parts.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QStackedWidget>
#include <QTabBar>

// A task runs on another thread, so it takes copies, and touches the window only in its sequel.
namespace stoker {
namespace {

QString askForPriceFile(QWidget* parent, const QString& filter, const QString& suggestedName) {
    return suggestedName.isEmpty() ? QFileDialog::getOpenFileName(parent, {}, {}, filter)
                                   : QFileDialog::getSaveFileName(parent, {}, suggestedName, filter);
}

QString effectText(const Preview& preview, const std::optional<Scenario>& scenario) {
    return scenario ? PricesWindow::tr("Your scenario: %1").arg(toQt(effectOnScenario(preview, *scenario)))
                    : QString();
}

} // namespace

PricesWindow::PricesWindow(Context context, QWidget* parent)
    : QDialog(parent), context_(std::move(context)),
      version_(new Label({}, TextStyle::Body, Tone::Muted, Label::Overflow::Elide)),
      problem_(makeParagraph()), warnings_(makeParagraph()),
      upgrade_(makeButton("upgradePrices", tr("Review the newer bundled prices…"), [this] { upgrade(); })),
      shareNegotiated_(new QCheckBox(tr("Share negotiated prices"))), views_(new QStackedWidget),
      table_(new PriceTablePage(context_.today, toQt(context_.region),
                                [this](const Result<Proposal>& proposal) { review(proposal); })),
      negotiated_(new NegotiatedPage([this](const Result<Proposal>& proposal) { review(proposal); })),
      history_(new HistoryPage), preview_(new PreviewPage), download_(new DownloadPage), tasks_(new TaskBar) {
    if (!context_.chooseFile) {
        context_.chooseFile = std::bind_front(askForPriceFile, this);
    }
    setObjectName("page");
    setWindowTitle(tr("Prices"));
    resize(QSize(1360, 800).boundedTo(parent == nullptr ? maximumSize() : parent->size()));
    version_->setObjectName("versionInForce");
    problem_->setObjectName("problem");
    warnings_->setObjectName("warnings");
    warnings_->hide();
    upgrade_->hide();
    views_->addWidget(buildOverview());
    views_->addWidget(preview_);
    views_->addWidget(download_);

    QVBoxLayout* column = columnIn(this);
    column->setContentsMargins(cardPadding, cardPadding, cardPadding, cardPadding);
    column->addWidget(problem_);
    column->addWidget(warnings_);
    column->addWidget(views_, 1);
    column->addWidget(tasks_);
    connectPages();
    reload();
}

QWidget* PricesWindow::buildOverview() {
    auto* tabs = new QTabBar;
    auto* pages = new QStackedWidget;
    tabs->setObjectName("priceTabs");
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    for (const auto& [title, page] : std::initializer_list<std::pair<QString, QWidget*>>{
             {tr("Prices"), table_}, {tr("Negotiated"), negotiated_}, {tr("History"), history_}}) {
        tabs->addTab(title);
        pages->addWidget(page);
    }
    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    shareNegotiated_->setChecked(true);
    shareNegotiated_->setToolTip(tr("Whether exports and packs carry your discounts and overrides"));

    auto* overview = new QWidget;
    QVBoxLayout* column = columnIn(overview);
    QHBoxLayout* heading =
        rowOf({new Label(tr("Prices"), TextStyle::Headline), version_, upgrade_, shareNegotiated_,
               makeButton("exportPrices", tr("Export table…"), [this] { exportFile(false); }),
               makeButton("makePack", tr("Make pack…"), [this] { exportFile(true); }),
               makeButton("importPrices", tr("Import…"), [this] { importFile(); }),
               makeButton("downloadPrices", tr("Download…"), [this] { offerDownload(); })});
    heading->setStretchFactor(version_, 1);
    column->addLayout(heading);
    column->addWidget(tabs);
    column->addWidget(pages, 1);
    return overview;
}

void PricesWindow::connectPages() {
    const auto back = [this] {
        showProblem(nullptr);
        views_->setCurrentIndex(0);
    };
    connect(table_, &PriceTablePage::editRefused, this, &PricesWindow::showProblem);
    connect(history_, &HistoryPage::comparisonWanted, this,
            [this](const QString& older, const QString& newer) { compare(older, newer, false); });
    connect(history_, &HistoryPage::rollbackWanted, this,
            [this](const QString& name) { compare(toQt(inForce_.name), name, true); });
    connect(preview_, &PreviewPage::accepted, this, [this](const QString& name) { acceptPreview_(name); });
    connect(preview_, &PreviewPage::dismissed, this, back);
    connect(download_, &DownloadPage::started, this, &PricesWindow::download);
    connect(download_, &DownloadPage::dismissed, this, back);
    connect(tasks_, &TaskBar::failed, this, [this](const Error& error) { showProblem(&error); });
    connect(tasks_, &TaskBar::busyChanged, this, [this](bool busy) {
        views_->setEnabled(!busy);
        showProblem(nullptr);
    });
}

void PricesWindow::reject() {
    if (isBusy()) {
        tasks_->cancel();
    } else if (table_->hasEdits() && !std::exchange(warnedOfEdits_, true)) {
        problem_->setTextOrHide(
            tr("Your edits are not stored yet. Review them, or close again to discard them."));
    } else {
        QDialog::reject();
    }
}

void PricesWindow::showProblem(const Error* error) {
    warnedOfEdits_ = false;
    problem_->setTextOrHide(error == nullptr ? QString() : toQt(error->text()));
}

void PricesWindow::reload(const QString& done) {
    const auto read = [this, done, locations = context_.locations](const StepProgress&) {
        return loadCurrentPrices(locations).and_then([&](const CurrentPrices& current) {
            auto store = PriceStore::open(locations.storeFolder, {});
            const auto versions = store.and_then(&PriceStore::versions).value_or(std::vector<VersionEntry>());
            const auto trail = store.and_then(&PriceStore::auditTrail).value_or(std::vector<AuditEntry>());
            return knowledgeOf(current.version).map([&](Knowledge knowledge) -> TaskBar::Sequel {
                knowledge.warnings.insert(knowledge.warnings.begin(), current.warnings.begin(),
                                          current.warnings.end());
                return [this, done, knowledge, versions, trail, version = current.version] {
                    inForce_ = version;
                    version_->setText(tr("%1 is in force. %2").arg(toQt(version.name), done));
                    QStringList warnings;
                    std::ranges::transform(knowledge.warnings, std::back_inserter(warnings), toQt);
                    warnings_->setTextOrHide(warnings.join('\n'));
                    upgrade_->setVisible(isUpgradeOnOffer(version.content));
                    table_->present(version.content);
                    negotiated_->present(version.content.negotiated);
                    history_->present(versions, trail);
                    views_->setCurrentIndex(0);
                    emit pricesRead(knowledge);
                };
            });
        });
    };
    tasks_->run(tr("Reading the prices"), read, TaskBar::Cancelling::TooLate);
}

void PricesWindow::review(const Result<Proposal>& proposal) {
    review([proposal](const StepProgress&) { return proposal; });
}

void PricesWindow::review(const std::function<Result<Proposal>(const StepProgress&)>& propose) {
    const auto sequel = [this](const Proposal& proposal, const Preview& preview, const QString& effect) {
        preview_->present(toQt(proposal.format + ": " + proposal.note.origin), preview, effect,
                          PreviewPage::Offer::NewVersion);
        views_->setCurrentWidget(preview_);
        acceptPreview_ = [this, proposal](const QString& name) {
            Proposal named = proposal;
            named.note.name = name.toStdString();
            named.note.stamp = Stamp::now();
            change([named, summary = tr("Stored just now.")](PriceStore& store) {
                return applyProposal(named, store).map([&](const auto& made) {
                    return made ? summary : QString();
                });
            });
        };
    };
    tasks_->run(tr("Working out the change"), [propose, sequel,
                                               context = context_](const StepProgress& progress) {
        return propose(progress).and_then([&](const Proposal& proposal) {
            return loadCurrentPrices(context.locations)
                .and_then([&](CurrentPrices&& current) {
                    return previewProposal(proposal, std::move(current.version));
                })
                .map([&](const Preview& preview) -> TaskBar::Sequel {
                    return std::bind_front(sequel, proposal, preview, effectText(preview, context.scenario));
                });
        });
    });
}

void PricesWindow::compare(const QString& older, const QString& newer, bool offerRollback) {
    const auto sequel = [this, older, newer, offerRollback](const Preview& preview, const QString& effect) {
        preview_->present(tr("From %1 to %2").arg(older, newer), preview, effect,
                          offerRollback ? PreviewPage::Offer::Rollback : PreviewPage::Offer::Nothing);
        views_->setCurrentWidget(preview_);
        acceptPreview_ = [this, newer](const QString& /*versionName*/) {
            change([newer](PriceStore& store) {
                return store.rollBack(newer.toStdString(), Stamp::now()).map([] {
                    return tr("Put back just now.");
                });
            });
        };
    };
    tasks_->run(tr("Comparing"), [older, newer, sequel, context = context_](const StepProgress&) {
        return openPriceStore(context.locations).and_then([&](PriceStore store) {
            return store.version(older.toStdString()).and_then([&](const PriceVersion& before) {
                return store.version(newer.toStdString())
                    .map([&](const PriceVersion& after) -> TaskBar::Sequel {
                        const Preview preview = previewBetween(before, after);
                        return std::bind_front(sequel, preview, effectText(preview, context.scenario));
                    });
            });
        });
    });
}

void PricesWindow::change(const std::function<Result<QString>(PriceStore&)>& work) {
    const auto write = [this, work, locations = context_.locations](const StepProgress&) {
        auto store = openPriceStore(locations);
        return store.and_then(work).map(
            [this](const QString& done) -> TaskBar::Sequel { return [this, done] { reload(done); }; });
    };
    tasks_->run(tr("Storing"), write, TaskBar::Cancelling::TooLate);
}

void PricesWindow::importFile() {
    const std::string path =
        context_.chooseFile(tr("Prices (*.csv *.json *.gz *.tsv *.txt *.stokerpack);;All files (*)"), {})
            .toStdString();
    if (path.empty()) {
        return;
    }
    review([path, content = inForce_.content](const StepProgress& progress) {
        ImportOptions options = importOptionsFor(content);
        options.progress = std::bind_front(progress, "Reading the file");
        return readPriceFile(path, options).map([](PriceFile&& file) {
            return proposeImport(std::move(file), Stamp::now());
        });
    });
}

void PricesWindow::offerDownload() {
    tasks_->run(tr("Reading the settings"), [this, locations = context_.locations](const StepProgress&) {
        auto store = openPriceStore(locations);
        return store.and_then(storedDownloadRequest).map([this](DownloadRequest request) -> TaskBar::Sequel {
            return [this, request]() mutable {
                request.regions = {context_.region};
                download_->present(request, pricesInForce({}, inForce_.content.listPrices, {}).regions());
                views_->setCurrentWidget(download_);
            };
        });
    });
}

void PricesWindow::download(const DownloadRequest& request) {
    review(
        [request, content = inForce_.content, locations = context_.locations](const StepProgress& progress) {
            return checkAddress(request.address)
                .and_then([&] { return checkProxy(request.settings.proxy); })
                .and_then([&] { return openPriceStore(locations); })
                .and_then([&](PriceStore store) {
                    return store.setSetting(addressSetting, request.address).and_then([&] {
                        return store.setSetting(proxySetting, request.settings.proxy);
                    });
                })
                .and_then([&] { return downloadPrices(request, importOptionsFor(content), progress); })
                .map([](PriceFile&& file) { return proposeImport(std::move(file), Stamp::now()); });
        });
}

void PricesWindow::exportFile(bool asPack) {
    const QString path = asPack ? context_.chooseFile(tr("Price packs (*.stokerpack)"), "prices.stokerpack")
                                : context_.chooseFile(tr("Tables (*.csv *.json)"), "prices.csv");
    if (path.isEmpty()) {
        return;
    }
    PriceSet content = inForce_.content;
    if (!shareNegotiated_->isChecked()) {
        content.negotiated = {};
    }
    const Result<> written =
        asPack ? exportPack(content, path.toStdString()) : exportTable(content, path.toStdString());
    showProblem(written ? nullptr : &written.error());
    if (written) {
        version_->setText(tr("%1 is in force. Written to %2.").arg(toQt(inForce_.name), path));
    }
}

void PricesWindow::upgrade() {
    review([locations = context_.locations](const StepProgress&) {
        return openPriceStore(locations).and_then([](PriceStore store) {
            return bundledPrices().and_then(
                [&](const PriceBook& bundle) { return proposeUpgrade(store, bundle, Stamp::now()); });
        });
    });
}

} // namespace stoker
