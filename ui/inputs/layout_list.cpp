#include "ui/inputs/layout_list.h"

#include "ui/results/wording.h"
#include "ui/state/edits.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QToolButton>

namespace stoker {
namespace {

QString ownLayoutName(const Layout& layout, std::size_t index) {
    return layout.id.empty() ? LayoutList::tr("Layout %1").arg(index + 1) : toQt(layout.id);
}

} // namespace

LayoutList::LayoutList(Workbench& workbench)
    : Fold(tr("Your layouts"), "section.layouts"), workbench_(&workbench), entries_(new QVBoxLayout),
      message_(makeParagraph({}, TextStyle::Small, Tone::Bad)) {
    message_->setObjectName("layouts.problem");
    body()->addLayout(entries_);
    body()->addWidget(message_);
    connect(&workbench.document(), &Document::changed, this, &LayoutList::refresh);
    connect(&workbench, &Workbench::resultChanged, this, &LayoutList::refresh);
    connect(&workbench, &Workbench::statusChanged, this, &LayoutList::showProblem);
}

void LayoutList::refresh() {
    const std::vector<Layout>& layouts = workbench_->document().scenario().layouts;
    clearLayout(entries_);
    QStringList names;
    for (std::size_t index = 0; index < layouts.size(); ++index) {
        entries_->addWidget(makeEntry(index));
        names << ownLayoutName(layouts[index], index);
    }
    if (layouts.empty()) {
        entries_->addWidget(makeParagraph(tr("To compare with what you run now, select it in the ranking and "
                                             "choose “Use as today’s layout”."),
                                          TextStyle::Small, Tone::Muted));
    }
    setSummary(layouts.empty() ? tr("none") : QString::number(layouts.size()) + ": " + names.join(", "));
}

QWidget* LayoutList::makeEntry(std::size_t index) {
    const Layout& own = workbench_->document().scenario().layouts.at(index);
    const auto advice = workbench_->advice();
    const Option* option = advice ? advice->option(own.id) : nullptr;
    const QString what = option != nullptr ? optionTitle(*option) : serviceTitle(own.storage.service);

    QToolButton* remove = makeLink(tr("Remove"), QStringLiteral("removeLayout%1").arg(index));
    connect(remove, &QToolButton::clicked, this, [this, index] {
        Document& document = workbench_->document();
        document.edit(withoutLayout(document.scenario(), index), tr("remove a layout"));
    });

    auto* entry = new QWidget;
    auto* grid = new QGridLayout(entry);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(0, 1);
    grid->addWidget(
        new Label(ownLayoutName(own, index), TextStyle::Body, Tone::Plain, Label::Overflow::Elide), 0, 0);
    grid->addWidget(remove, 0, 1);
    grid->addWidget(makeParagraph(what, TextStyle::Small, Tone::Muted), 1, 0, 1, 2);
    return entry;
}

void LayoutList::showProblem() {
    const auto problem = workbench_->problem();
    const bool here = problem && problem->place.starts_with("layouts");
    message_->setTextOrHide(here ? toQt(problem->text()) : QString());
    if (here) {
        open();
    }
}

} // namespace stoker
