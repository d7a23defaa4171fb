#include "ui/why/why_dialog.h"

#include "core/advice/explain/explanation.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/theme/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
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

} // namespace

void showWhy(const Workbench& workbench, const QString& figure, QWidget* parent) {
    const Option* option = workbench.selectedOption();
    if (!workbench.isCurrent() || option == nullptr) {
        return;
    }
    const auto explanation = explainOption(*workbench.advice(), *option, workbench.knowledge().catalog,
                                           workbench.knowledge().prices);
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("whyDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("How these figures came about"));
    auto* browser = new QTextBrowser;
    browser->setObjectName("whyText");
    browser->setAccessibleName(dialog->windowTitle());
    browser->setFrameShape(QFrame::NoFrame);
    browser->document()->setDocumentMargin(2 * gridStep);
    browser->document()->setDefaultStyleSheet(
        QStringLiteral("h3 { margin-top: 28px; } .origin { color: %1; }").arg(colourOf(Tone::Muted).name()));
    browser->setHtml(explanation ? whyHtml(*explanation) : asHtml(explanation.error().text()));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(browser);
    layout->addWidget(buttons);
    dialog->resize(920, 640);
    dialog->open();
    browser->scrollToAnchor(figure);
}

} // namespace stoker
