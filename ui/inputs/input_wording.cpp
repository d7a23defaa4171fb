#include "ui/inputs/input_wording.h"

#include "core/base/format.h"
#include "ui/text.h"

#include <QObject>
#include <QRegularExpression>

namespace stoker {
namespace {

std::vector<FieldChoice> unlabelled(const std::vector<std::string>& names) {
    std::vector<FieldChoice> choices;
    choices.reserve(names.size());
    for (const std::string& name : names) {
        choices.push_back({toQt(name), toQt(name)});
    }
    return choices;
}

std::vector<FieldChoice> instanceChoices(const Catalog& catalog) {
    std::vector<FieldChoice> choices;
    for (const Instance& instance : catalog.instances) {
        if (instance.gpus > 0) {
            const QString gpus = QStringLiteral(" (%1 × %2)").arg(instance.gpus).arg(toQt(instance.gpu));
            choices.push_back({toQt(instance.type), toQt(instance.type) + gpus});
        }
    }
    choices.push_back({"custom", QObject::tr("Custom node")});
    return choices;
}

std::vector<FieldChoice> profileChoices(const Catalog& catalog) {
    std::vector<FieldChoice> choices;
    choices.reserve(catalog.profiles.size() + 1);
    for (const Profile& profile : catalog.profiles) {
        choices.push_back({toQt(profile.id), toQt(profile.label)});
    }
    if (catalog.profile("custom") == nullptr) {
        choices.push_back({"custom", QObject::tr("Custom")});
    }
    return choices;
}

struct ReadableWriter {
    const Input* input;

    QString operator()(bool flag) const { return flag ? QObject::tr("Yes") : QObject::tr("No"); }
    QString operator()(double number) const {
        if (input->kind == InputKind::Share) {
            return toQt(formatPercent(number));
        }
        return toQt(number >= 1e6 ? formatCount(number) : formatNumber(number));
    }
    QString operator()(const std::string& text) const {
        const auto choice = std::ranges::find(input->choices, text, &Choice::value);
        return toQt(choice == input->choices.end() || choice->label.empty() ? std::string_view(text)
                                                                            : choice->label);
    }
    QString operator()(Bytes size) const { return toQt(formatBytes(size)); }
    QString operator()(Duration time) const { return toQt(formatDuration(time)); }
    QString operator()(ByteRate rate) const { return toQt(formatRate(rate)); }
    QString operator()(Money amount) const { return toQt(formatMoney(amount)); }
    template <typename Other>
    QString operator()(const Other& other) const {
        return toQt(inputText(*input, other));
    }
};

/// What the job holds for a key that was left out because its rival was entered.
std::optional<Value> derivedValue(std::string_view key, const Job& job) {
    const Values derived{
        {"dataset.size", job.dataset.files.bytes()},
        {"dataset.files", job.dataset.files.files()},
        {"dataset.file_size", job.dataset.files.meanSize()},
        {"compute.gpu", job.cluster.instance.gpu},
        {"training.epochs", job.training.epochs},
        {"training.compute_time", job.computeTime()},
        {"training.samples_per_second_per_gpu", job.training.samplesPerGpu / units::perSecond},
        {"training.read_rate_per_gpu", job.byteDemand() / job.cluster.gpus}};
    const Value* value = derived.find(key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

} // namespace

std::vector<FieldChoice> fieldChoices(const Input& input, const Knowledge& knowledge) {
    if (input.key == "compute.gpu") {
        return unlabelled(knowledge.catalog.gpus());
    }
    if (input.key == "compute.instance") {
        return instanceChoices(knowledge.catalog);
    }
    if (input.key == "training.profile") {
        return profileChoices(knowledge.catalog);
    }
    if (input.key == "region" || input.key == "dataset.region") {
        return unlabelled(knowledge.prices.regions());
    }
    std::vector<Value> values;
    if (input.kind == InputKind::Flag) {
        values = {true, false};
    } else if (input.kind == InputKind::Choice) {
        for (const Choice& choice : input.choices) {
            values.emplace_back(std::string(choice.value));
        }
    }
    std::vector<FieldChoice> choices;
    choices.reserve(values.size());
    for (const Value& value : values) {
        choices.push_back({toQt(inputText(input, value)), readableValue(input, value)});
    }
    return choices;
}

QString readableValue(const Input& input, const Value& value) {
    return std::visit(ReadableWriter{&input}, value);
}

QString problemText(const Error& problem) {
    return withInputLabels(problem.message + ' ' + problem.remedy).trimmed();
}

QString withInputLabels(std::string_view sentence) {
    QString text = toQt(sentence);
    for (const Input& input : scenarioInputs()) {
        const QString key = toQt(input.key);
        if (key.contains('.') && text.contains(key)) {
            text.replace(QRegularExpression("\\b" + QRegularExpression::escape(key) + "\\b"),
                         "“" + toQt(input.label) + "”");
        }
    }
    return text;
}

StandIn standInFor(const Input& input, const Job* job) {
    if (job != nullptr) {
        const auto assumption = std::ranges::find(job->assumptions, input.key, &Assumption::key);
        if (assumption != job->assumptions.end()) {
            const QString nodes =
                input.key == "compute.instance" ? toQt(formatWhole(job->cluster.nodes)) + " × " : "";
            return {nodes + readableValue(input, assumption->value), QObject::tr("assumed"),
                    toQt(assumption->why)};
        }
        if (const auto derived = derivedValue(input.key, *job)) {
            return {readableValue(input, *derived), QObject::tr("derived"),
                    QObject::tr("Follows from other inputs.")};
        }
    }
    if (input.fallback) {
        return {readableValue(input, *input.fallback), QObject::tr("assumed"), {}};
    }
    return {input.key.starts_with("goal.") ? QObject::tr("any") : QObject::tr("not set"), {}, {}};
}

} // namespace stoker
