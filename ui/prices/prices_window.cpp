#include "ui/prices/prices_window.h"

#include "core/report/training/phrases.h"
#include "pricing/bundled_prices.h"
#include "pricing/export.h"
#include "ui/prices/download_page.h"
#include "ui/prices/history_page.h"
#include "ui/prices/negotiated_page.h"
#include "ui/prices/preview_page.h"
#include "ui/prices/table_page.h"
#include "ui/theme/text.h"
#include "ui/widgets/page_parts.h"
#include "ui/widgets/tab_order.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QPointer>
#include <QStackedWidget>

// A task runs on another thread, so it takes copies, and touches the window only in its continuation.
namespace stoker::ui {
namespace {

QString askForPriceFile(QWidget* parent, const QString& filter, const QString& suggestedName) {
    return suggestedName.isEmpty() ? QFileDialog::getOpenFileName(parent, {}, {}, filter)
                                   : QFileDialog::getSaveFileName(parent, {}, suggestedName, filter);
}

QString effectText(const pricing::Preview& preview, const std::optional<Scenario>& scenario) {
    return scenario ? PricesWindow::tr("Your scenario: %1")
                          .arg(toQt(pricing::effectOnScenario(preview, *scenario)))
                    : QString();
}

} // namespace

PricesWindow::PricesWindow(Context context, QWidget* parent)
    : QDialog(parent), context_(std::move(context)),
      version_(new Label({}, TextStyle::Body, report::Tone::Muted, Label::Overflow::Elide)),
      problem_(makeParagraph()), warnings_(makeParagraph()),
      upgrade_(makeButton("upgradePrices", tr("Review the newer bundled prices…"), [this] { upgrade(); })),
      shareNegotiated_(new QCheckBox(tr("Share negotiated prices"))), views_(new QStackedWidget),
      table_(new PriceTablePage(context_.today, toQt(context_.region),
                                [this](const Result<pricing::Proposal>& proposal) { review(proposal); })),
      negotiated_(
          new NegotiatedPage([this](const Result<pricing::Proposal>& proposal) { review(proposal); })),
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

    paddedColumnIn(this, {problem_, warnings_, views_, tasks_})->setStretchFactor(views_, 1);
    connectPages();
    tabInReadingOrder(this);
    tabStopsOf(table_).front()->setFocus();
    reload();
}

QWidget* PricesWindow::buildOverview() {
    QTabBar* tabs = makeTabBar("priceTabs", tr("Prices"));
    auto* pages = new QStackedWidget;

    for (const auto& [title, page] : std::initializer_list<std::pair<QString, QWidget*>>{
             {tr("Prices"), table_}, {tr("Negotiated"), negotiated_}, {tr("History"), history_}}) {
        const int index = tabs->addTab(title);
        tabs->addAction(title, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index), tabs,
                        [tabs, index] { tabs->setCurrentIndex(index); });
        pages->addWidget(page);
    }
    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    shareNegotiated_->setObjectName("shareNegotiated");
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
    connect(tasks_, &TaskBar::busyChanged, this, [this, focused = QPointer<QWidget>()](bool busy) mutable {
        // A widget loses the focus while it is disabled.
        if (busy && views_->isEnabled()) {
            focused = focusWidget();
        }
        views_->setEnabled(!busy);
        if (!busy && focused) {
            focused->setFocus();
        }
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
    const auto read = [this, done, locations = context_.locations](const pricing::StepProgress&) {
        return pricing::loadCurrentPrices(locations).and_then([&](const pricing::CurrentPrices& current) {
            auto store = pricing::PriceStore::open(locations.storeFolder, {});
            const auto versions =
                store.and_then(&pricing::PriceStore::versions).value_or(std::vector<pricing::VersionEntry>());
            const auto trail =
                store.and_then(&pricing::PriceStore::auditTrail).value_or(std::vector<pricing::AuditEntry>());
            return pricing::referenceDataOf(current.version)
                .map([&](pricing::ReferenceData referenceData) -> TaskBar::Continuation {
                    referenceData.warnings.insert(referenceData.warnings.begin(), current.warnings.begin(),
                                                  current.warnings.end());
                    return [this, done, referenceData, versions, trail, version = current.version,
                            sound = !current.sitePackFault] {
                        inForce_ = version;
                        version_->setText(tr("%1 is in force. %2").arg(toQt(version.name), done));
                        warnings_->setTextOrHide(toQt(report::joined(referenceData.warnings, "\n")));
                        upgrade_->setVisible(pricing::isUpgradeOnOffer(version.content));
                        table_->present(version.content);
                        negotiated_->present(version.content.negotiated);
                        history_->present(versions, trail);
                        views_->setCurrentIndex(0);
                        if (sound) {
                            emit pricesRead(referenceData);
                        }
                    };
                });
        });
    };
    tasks_->run(tr("Reading the prices"), read, TaskBar::Cancelling::TooLate);
}

void PricesWindow::review(const Result<pricing::Proposal>& proposal) {
    review([proposal](const pricing::StepProgress&) { return proposal; });
}

void PricesWindow::review(
    const std::function<Result<pricing::Proposal>(const pricing::StepProgress&)>& propose) {
    const auto continuation = [this](const pricing::Proposal& proposal, const pricing::Preview& preview,
                                     const QString& effect) {
        preview_->present(toQt(proposal.format + ": " + proposal.note.origin), preview, effect,
                          PreviewPage::Offer::NewVersion);
        views_->setCurrentWidget(preview_);
        acceptPreview_ = [this, proposal](const QString& name) {
            pricing::Proposal named = proposal;
            named.note.name = name.toStdString();
            named.note.stamp = pricing::Authorship::now();
            change([named, summary = tr("Stored just now.")](pricing::PriceStore& store) {
                return pricing::applyProposal(named, store).map([&](const auto& made) {
                    return made ? summary : QString();
                });
            });
        };
    };
    tasks_->run(tr("Working out the change"),
                [propose, continuation, context = context_](const pricing::StepProgress& progress) {
                    return propose(progress).and_then([&](const pricing::Proposal& proposal) {
                        return pricing::loadCurrentPrices(context.locations)
                            .and_then([&](pricing::CurrentPrices&& current) {
                                return pricing::previewProposal(proposal, std::move(current.version));
                            })
                            .map([&](const pricing::Preview& preview) -> TaskBar::Continuation {
                                return std::bind_front(continuation, proposal, preview,
                                                       effectText(preview, context.scenario));
                            });
                    });
                });
}

void PricesWindow::compare(const QString& older, const QString& newer, bool offerRollback) {
    const auto continuation = [this, older, newer, offerRollback](const pricing::Preview& preview,
                                                                  const QString& effect) {
        preview_->present(tr("From %1 to %2").arg(older, newer), preview, effect,
                          offerRollback ? PreviewPage::Offer::Rollback : PreviewPage::Offer::Nothing);
        views_->setCurrentWidget(preview_);
        acceptPreview_ = [this, newer](const QString& /*versionName*/) {
            change([newer](pricing::PriceStore& store) {
                return store.rollBack(newer.toStdString(), pricing::Authorship::now()).map([] {
                    return tr("Put back just now.");
                });
            });
        };
    };
    tasks_->run(tr("Comparing"), [older, newer, continuation,
                                  context = context_](const pricing::StepProgress&) {
        return pricing::openPriceStore(context.locations).and_then([&](pricing::PriceStore store) {
            return store.version(older.toStdString()).and_then([&](const pricing::PriceVersion& before) {
                return store.version(newer.toStdString())
                    .map([&](const pricing::PriceVersion& after) -> TaskBar::Continuation {
                        const pricing::Preview preview = pricing::previewBetween(before, after);
                        return std::bind_front(continuation, preview, effectText(preview, context.scenario));
                    });
            });
        });
    });
}

void PricesWindow::change(const std::function<Result<QString>(pricing::PriceStore&)>& work) {
    const auto write = [this, work, locations = context_.locations](const pricing::StepProgress&) {
        auto store = pricing::openPriceStore(locations);
        return store.and_then(work).map(
            [this](const QString& done) -> TaskBar::Continuation { return [this, done] { reload(done); }; });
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
    review([path, content = inForce_.content](const pricing::StepProgress& progress) {
        pricing::ImportOptions options = pricing::importOptionsFor(content);
        options.progress = std::bind_front(progress, "Reading the file");
        return pricing::readPriceFile(path, options).map([](pricing::PriceFile&& file) {
            return pricing::proposeImport(std::move(file), pricing::Authorship::now());
        });
    });
}

void PricesWindow::offerDownload() {
    tasks_->run(tr("Reading the settings"), [this,
                                             locations = context_.locations](const pricing::StepProgress&) {
        auto store = pricing::openPriceStore(locations);
        return store.and_then(pricing::storedDownloadRequest)
            .map([this](pricing::DownloadRequest request) -> TaskBar::Continuation {
                return [this, request]() mutable {
                    request.regions = {context_.region};
                    download_->present(request,
                                       pricing::pricesInForce({}, inForce_.content.listPrices, {}).regions());
                    views_->setCurrentWidget(download_);
                };
            });
    });
}

void PricesWindow::download(const pricing::DownloadRequest& request) {
    review([request, content = inForce_.content,
            locations = context_.locations](const pricing::StepProgress& progress) {
        return pricing::checkAddress(request.address)
            .and_then([&] { return pricing::checkProxy(request.settings.proxy); })
            .and_then([&] { return pricing::openPriceStore(locations); })
            .and_then([&](pricing::PriceStore store) {
                return store.setSetting(pricing::addressSetting, request.address).and_then([&] {
                    return store.setSetting(pricing::proxySetting, request.settings.proxy);
                });
            })
            .and_then([&] {
                return pricing::downloadPrices(request, pricing::importOptionsFor(content), progress);
            })
            .map([](pricing::PriceFile&& file) {
                return pricing::proposeImport(std::move(file), pricing::Authorship::now());
            });
    });
}

void PricesWindow::exportFile(bool asPack) {
    if (inForce_.name.empty()) {
        reload(); // They could not be read, and this says why.
        return;
    }
    const QString path = asPack ? context_.chooseFile(tr("Price packs (*.stokerpack)"), "prices.stokerpack")
                                : context_.chooseFile(tr("Tables (*.csv *.json)"), "prices.csv");
    if (path.isEmpty()) {
        return;
    }
    pricing::PriceSet content = inForce_.content;
    if (!shareNegotiated_->isChecked()) {
        content.negotiated = {};
    }
    const Result<> written = asPack ? pricing::exportPack(content, path.toStdString())
                                    : pricing::exportTable(content, path.toStdString());
    showProblem(written ? nullptr : &written.error());
    if (written) {
        const QString done = content.negotiated == inForce_.content.negotiated
                                 ? tr("%1 is in force. Written to %2.")
                                 : tr("%1 is in force. Written without negotiated prices to %2.");
        version_->setText(done.arg(toQt(inForce_.name), path));
    }
}

void PricesWindow::upgrade() {
    review([locations = context_.locations](const pricing::StepProgress&) {
        return pricing::openPriceStore(locations).and_then([](pricing::PriceStore store) {
            return pricing::bundledPrices().and_then([&](const PriceBook& bundle) {
                return pricing::proposeUpgrade(store, bundle, pricing::Authorship::now());
            });
        });
    });
}

} // namespace stoker::ui
