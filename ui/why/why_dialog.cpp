#include "ui/why/why_dialog.h"

#include "core/advice/explain/explanation.h"
#include "ui/state/latest_task.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/theme/theme.h"

#include <QDialog>
#include <QPushButton>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace stoker {
namespace {

QString asHtml(std::string_view text) {
    return toQt(text).toHtmlEscaped();
}

QString whyRow(const QString& name, const QString& value, const QString& origin) {
    return QStringLiteral("<tr><td width='34%'>%1</td><td width='28%'>%2</td><td class='origin'>%3</td></tr>")
        .arg(name, value, origin);
}

QString whyTable(const std::vector<Term>& terms, const std::vector<CitedFact>& facts) {
    QString rows;
    for (const Term& term : terms) {
        rows += whyRow(capitalised(asHtml(term.name)), asHtml(term.value), asHtml(term.origin));
    }
    if (!terms.empty() && !facts.empty()) {
        rows +=
            "<tr><td colspan='3'><b>" + QObject::tr("Facts that move it, strongest first") + "</b></td></tr>";
    }
    for (const CitedFact& fact : facts) {
        const Provenance& source = fact.provenance;
        rows += whyRow(asHtml(fact.about), asHtml(fact.value),
                       QStringLiteral("%1, %2<br>%3")
                           .arg(capitalised(asHtml(nameOf(source.confidence))), asHtml(source.date),
                                asHtml(source.source)));
    }
    return "<table width='100%' cellspacing='0' cellpadding='4'>" + rows + "</table>";
}

QString whyHtml(const Explanation& explanation) {
    QString html =
        QStringLiteral("<h2>%1</h2><p>%2</p><h3>%3</h3>")
            .arg(asHtml(explanation.optionName), asHtml(explanation.standing), QObject::tr("Inputs")) +
        whyTable(explanation.inputs, {});
    for (const ExplainedFigure& figure : explanation.figures) {
        html +=
            QStringLiteral("<h3><a name='%1'>%2</a>: %3</h3><p>%4</p>")
                .arg(asHtml(figure.id), asHtml(figure.label), asHtml(figure.value), asHtml(figure.formula)) +
            whyTable(figure.terms, figure.facts);
    }
    return html + "<h3>" + QObject::tr("Tables read, and limits not reached") + "</h3>" +
           whyTable({}, explanation.otherFacts);
}

/// Opens at once, and fills in when the explanation has been worked out.
class WhyDialog : public QDialog {
public:
    explicit WhyDialog(QWidget* parent) : QDialog(parent), browser_(new QTextBrowser) {
        setObjectName("whyDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(QObject::tr("How these figures came about"));
        browser_->setObjectName("whyText");
        browser_->setAccessibleName(windowTitle());
        browser_->setFrameShape(QFrame::NoFrame);
        browser_->setPlaceholderText(QObject::tr("Working it out…"));
        browser_->document()->setDocumentMargin(2 * gridStep);
        browser_->document()->setDefaultStyleSheet(
            QStringLiteral("h3 { margin-top: 28px; } .origin { color: %1; }")
                .arg(colourOf(Tone::Muted).name()));
        auto* close = new QPushButton(QObject::tr("Close"));
        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(browser_);
        layout->addWidget(close, 0, Qt::AlignRight);
        resize(QSize(920, 640).boundedTo(parent->window()->size()));
    }

    void explain(const Workbench& workbench, const Option& option, const QString& figure) {
        task_.start(
            [advice = workbench.advice(), option = &option, knowledge = workbench.sharedKnowledge()] {
                return explainOption(*advice, *option, knowledge->catalog, knowledge->prices);
            },
            [this, figure](const Result<Explanation>& explanation) {
                browser_->setHtml(explanation ? whyHtml(*explanation) : asHtml(explanation.error().text()));
                browser_->scrollToAnchor(figure);
            });
    }

private:
    QTextBrowser* browser_;
    LatestTask task_;
};

} // namespace

void showWhy(const Workbench& workbench, const QString& optionId, const QString& figure, QWidget* parent) {
    const Option* option =
        workbench.isCurrent() ? workbench.advice()->option(optionId.toStdString()) : nullptr;
    if (option == nullptr) {
        return;
    }
    auto* dialog = new WhyDialog(parent);
    QObject::connect(&workbench, &Workbench::statusChanged, dialog, [&workbench, dialog] {
        if (!workbench.isCurrent()) {
            dialog->reject();
        }
    });
    dialog->explain(workbench, *option, figure);
    dialog->open();
}

} // namespace stoker
