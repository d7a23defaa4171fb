#include "ui/deploy/deploy_page.h"

#include "core/advice/wording.h"
#include "core/analysis/sign_off/sign_off.h"
#include "core/deploy/save.h"
#include "ui/deploy/code_view.h"
#include "ui/deploy/settings_form.h"
#include "ui/deploy/step_list.h"
#include "ui/state/workbench.h"
#include "ui/text.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>

namespace stoker {
namespace {

DeployPage::Questions desktopQuestions(QWidget* parent) {
    return {
        .folder =
            [=] { return QFileDialog::getExistingDirectory(parent, DeployPage::tr("Save all files in")); },
        .file =
            [=](const QString& name) {
                return QFileDialog::getSaveFileName(parent, DeployPage::tr("Save file"), name);
            },
        .mayReplace =
            [=](const QStringList& paths) {
                QMessageBox box(QMessageBox::Warning, DeployPage::tr("Replace files?"),
                                DeployPage::tr("The folder holds other versions of these files:") + "\n\n" +
                                    paths.join('\n'),
                                QMessageBox::Cancel, parent);
                const QPushButton* replace =
                    box.addButton(DeployPage::tr("Replace"), QMessageBox::DestructiveRole);
                box.setDefaultButton(QMessageBox::Cancel);
                box.exec();
                return box.clickedButton() == replace;
            }};
}

/// Empty if the option is what was signed off, or nothing was.
QString departureFromSignOff(const Scenario& scenario, const Option& option) {
    const auto signOff = signOffOf(scenario);
    if (!signOff || idOf(signOff->design.chosen.layout) == idOf(option.layout)) {
        return {};
    }
    return DeployPage::tr("This is not the layout that was signed off, %1.")
        .arg(toQt(signOff->design.chosen.name));
}

QPushButton* makeDeployButton(const QString& text, const QString& name) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    return button;
}

} // namespace

DeployPage::DeployPage(Workbench& workbench)
    : ResultPage(workbench), questions_(desktopQuestions(this)),
      headline_(makeParagraph({}, TextStyle::Headline)),
      status_(makeParagraph({}, TextStyle::Body, Tone::Muted)),
      unapproved_(makeParagraph({}, TextStyle::Body, Tone::Warning)),
      notes_(makeParagraph({}, TextStyle::Small, Tone::Muted)), settings_(new SettingsForm),
      steps_(new StepList), path_(new Label({}, TextStyle::Strong, Tone::Plain, Label::Overflow::Elide)),
      purpose_(makeParagraph({}, TextStyle::Body, Tone::Muted)), code_(new CodeView),
      copy_(makeDeployButton(tr("Copy"), "deployCopy")), save_(makeDeployButton(tr("Save…"), "deploySave")),
      saveAll_(makeDeployButton(tr("Save all…"), "deploySaveAll")) {
    status_->setObjectName("deployStatus");
    unapproved_->setObjectName("deployUnapproved");
    notes_->setObjectName("deployNotes");
    saveAll_->setDefault(true);
    auto* words = new QVBoxLayout;
    words->setSpacing(gridStep / 2);
    words->addWidget(headline_);
    words->addWidget(status_);
    words->addWidget(unapproved_);
    auto* head = new QHBoxLayout;
    head->addLayout(words, 1);
    head->addWidget(saveAll_, 0, Qt::AlignVCenter);

    column()->addLayout(head);
    column()->addWidget(settings_);
    column()->addWidget(makeViewer(), 1);
    column()->addWidget(notes_);

    connect(steps_, &QListWidget::currentItemChanged, this, &DeployPage::showSelection);
    connect(save_, &QPushButton::clicked, this, &DeployPage::saveSelected);
    connect(saveAll_, &QPushButton::clicked, this, &DeployPage::saveAll);
    connect(copy_, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(toQt(selectedFile()->text));
        report({}, tr("Copied %1.").arg(path_->text()));
    });
    connect(&workbench, &Workbench::statusChanged, this, &DeployPage::enableSaving);
    connect(settings_, &SettingsForm::changed, this, [this] {
        if (const Option* selected = this->workbench().selectedOption()) {
            present(*this->workbench().advice(), *selected);
        }
    });
}

QWidget* DeployPage::makeViewer() {
    path_->setObjectName("deployPath");
    purpose_->setObjectName("deployPurpose");
    purpose_->setAlignment(Qt::AlignTop);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(gridStep);
    bar->addWidget(path_, 1);
    bar->addWidget(copy_);
    bar->addWidget(save_);
    auto* file = new QVBoxLayout;
    file->setSpacing(gridStep);
    file->addLayout(bar);
    file->addWidget(purpose_);
    file->addWidget(code_, 1);
    file->addStretch();
    auto* row = new QHBoxLayout;
    row->setSpacing(cardGap);
    row->addWidget(steps_);
    row->addLayout(file, 1);
    auto* card = new Card;
    card->body()->setContentsMargins(gridStep, cardGap, cardGap, cardGap);
    card->body()->setSpacing(0);
    card->body()->addLayout(row, 1);
    card->setMinimumHeight(48 * gridStep);
    return card;
}

void DeployPage::present(const Advice& advice, const Option& selected) {
    deployment_ = deploy(advice, selected, workbench().knowledge().catalog, settings_->entries());
    headline_->setText(tr("Deploy %1 in %2 steps.")
                           .arg(toQt(selected.shortName), QString::number(deployment_.steps().size())));
    status_->setTone(Tone::Muted);
    status_->setText(
        tr("%1 files for %2. Marked values come from your entries, from create.sh or from the environment.")
            .arg(QString::number(deployment_.files.size()), toQt(selected.name)));
    unapproved_->setTextOrHide(departureFromSignOff(workbench().document().scenario(), selected));
    QStringList notes;
    for (const std::string& note : deployment_.notes) {
        notes << toQt(note);
    }
    notes_->setTextOrHide(notes.join('\n'));
    settings_->present(deployment_.settings);
    steps_->present(deployment_);
    showSelection();
}

const DeployFile* DeployPage::selectedFile() const {
    return deployment_.file(steps_->selectedKey().toStdString());
}

void DeployPage::showSelection() {
    const QString key = steps_->selectedKey();
    const DeployFile* file = selectedFile();
    const auto gap = std::ranges::find(deployment_.gaps, key.toStdString(), &Gap::target);
    path_->setText(file != nullptr ? key : tr("No %1 file").arg(key));
    code_->setVisible(file != nullptr);
    if (file != nullptr) {
        purpose_->setText(toQt(file->purpose));
        code_->showFile(key, toQt(file->text));
    } else if (gap != deployment_.gaps.end()) {
        purpose_->setText(toQt(gap->text));
    }
    enableSaving();
}

/// Files that no longer answer the inputs must not leave the window.
void DeployPage::enableSaving() {
    const bool sound = workbench().isCurrent() && !settings_->hasProblem();
    saveAll_->setEnabled(sound);
    copy_->setEnabled(sound && selectedFile() != nullptr);
    save_->setEnabled(sound && selectedFile() != nullptr);
}

void DeployPage::saveSelected() {
    const DeployFile file = *selectedFile();
    const QString path = questions_.file(toQt(file.path).section('/', -1));
    if (!path.isEmpty()) {
        report(saveFile(file, path.toStdU16String()), tr("Saved %1.").arg(path));
    }
}

void DeployPage::saveAll() {
    const std::vector<DeployFile> files = deployment_.files;
    const QString folder = questions_.folder();
    if (folder.isEmpty()) {
        return;
    }
    QStringList inTheWay;
    for (const std::string& path : filesInTheWay(files, folder.toStdU16String())) {
        inTheWay << toQt(path);
    }
    if (inTheWay.isEmpty() || questions_.mayReplace(inTheWay)) {
        report(saveFiles(files, folder.toStdU16String(), true),
               tr("Saved %1 files in %2. Start with README.md.").arg(QString::number(files.size()), folder));
    }
}

void DeployPage::report(const Result<>& outcome, const QString& success) {
    status_->setTone(outcome ? Tone::Good : Tone::Bad);
    status_->setText(outcome ? success : toQt(outcome.error().text()));
}

} // namespace stoker
