#pragma once

#include "core/advice/advice.h"
#include "pricing/knowledge.h"
#include "ui/state/document.h"

#include <QThreadPool>

#include <cstdint>
#include <memory>

namespace stoker {

/// What every part of the window shares: the document, the advice that follows it, and the selected option.
class Workbench : public QObject {
    Q_OBJECT

public:
    explicit Workbench(Knowledge knowledge, QObject* parent = nullptr);

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Knowledge& knowledge() const { return *knowledge_; }
    /// Advises again with other prices or facts.
    void setKnowledge(Knowledge knowledge);

    /// The last good advice; null before the first. It answers the inputs only while `isCurrent()`.
    [[nodiscard]] std::shared_ptr<const Advice> advice() const { return advice_; }
    [[nodiscard]] bool isCurrent() const { return advice_ && !isComputing() && !problem(); }
    [[nodiscard]] bool isComputing() const { return answered_ != asked_; }
    /// Why the inputs have no answer.
    [[nodiscard]] std::optional<Error> problem() const { return typo_ ? typo_ : refusal_; }
    /// Text in a field that could not be read, and so never reached the document.
    void setTypo(std::optional<Error> typo);

    /// The option that the user picked, else the first. Null only while there are no options.
    [[nodiscard]] const Option* selectedOption() const;
    void selectOption(const QString& id);

signals:
    /// The advice or the selected option is another one.
    void resultChanged();
    /// `isCurrent`, `isComputing` or `problem` may have changed.
    void statusChanged();
    void knowledgeChanged();

private:
    void ask();
    void compute();
    void receive(std::uint64_t number, Result<std::shared_ptr<const Advice>> answer);

    Document document_;
    std::shared_ptr<const Knowledge> knowledge_;
    std::shared_ptr<const Advice> advice_;
    bool adviceIsOfThisDocument_ = false;
    std::optional<Error> typo_;
    std::optional<Error> refusal_;
    std::string pickedId_;
    std::uint64_t asked_ = 0;
    std::uint64_t answered_ = 0;
    QThreadPool worker_; ///< Last, so that it finishes before anything else is destroyed.
};

} // namespace stoker
