#include "ui/training/inputs/input_hints.h"

#include "core/base/format.h"
#include "core/report/training/phrases.h"
#include "core/scenario/inputs/stepping.h"
#include "core/serving/models.h"
#include "ui/theme/text.h"

#include <QCoreApplication>

namespace stoker::ui {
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
    choices.push_back({toQt(describedByUser), QObject::tr("Custom node")});
    return choices;
}

std::vector<FieldChoice> profileChoices(const Catalog& catalog) {
    std::vector<FieldChoice> choices;
    choices.reserve(catalog.profiles.size() + 1);
    for (const Profile& profile : catalog.profiles) {
        choices.push_back({toQt(profile.id), toQt(profile.label)});
    }
    if (catalog.profile(describedByUser) == nullptr) {
        choices.push_back({toQt(describedByUser), QObject::tr("Custom")});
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
        return choice == input->choices.end() || choice->label.empty() ? toQt(text)
                                                                       : translatedInputText(choice->label);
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

/// Whether the job worked the key out from what was entered, with no guess of its own.
bool isDerived(std::string_view key, const Job& job) {
    return key == "dataset.size" || key == "dataset.files" || key == "dataset.file_size" ||
           (key == "training.epochs" && job.training.computeTimeEntered);
}

/// As people write it: "90 %", "$55.04", "26,400 GiB".
std::string familiarText(const Input& input, const Value& value, const std::string& exact) {
    if (const auto* share = std::get_if<double>(&value); share != nullptr && input.kind == InputKind::Share) {
        return formatPercent(*share);
    }
    if (!canStep(input) || input.kind == InputKind::FileSize) {
        return exact;
    }
    const std::size_t digits = std::min(exact.find_first_not_of("0123456789"), exact.size());
    const bool isLong = digits > 4 || (digits == 4 && !input.unit.empty());
    const std::string grouped =
        isLong ? formatWhole(toQt(exact.substr(0, digits)).toDouble()) + exact.substr(digits) : exact;
    return input.kind == InputKind::Dollars ? '$' + grouped : grouped;
}

/// Empty for a plain number, and for what is not typed.
QString unitsOf(const Input& input) {
    switch (input.kind) {
    case InputKind::Size:
    case InputKind::FileSize:
        return input.unit.empty() ? QObject::tr("MB, GB, TB") : toQt(input.unit);
    case InputKind::Rate:
        return input.unit.empty() ? QObject::tr("MB/s, GB/s") : toQt(input.unit);
    case InputKind::Time:
        return QObject::tr("ms, min, h");
    case InputKind::Share:
        return "%";
    case InputKind::Dollars:
        return "USD";
    default:
        return {};
    }
}

} // namespace

QString translatedInputText(std::string_view text) {
    return QCoreApplication::translate("Input", std::string(text).c_str());
}

QString inputLabel(const Input& input) {
    return translatedInputText(input.label);
}

QString inputHelp(const Input& input) {
    QString help = translatedInputText(input.help);
    const QString units = unitsOf(input);
    if (units.isEmpty()) {
        return help;
    }
    const bool hasOneUnit = input.kind == InputKind::Share || input.kind == InputKind::Dollars;
    return help + ' ' +
           (hasOneUnit ? QObject::tr("In %1.") : QObject::tr("With a unit, such as %1.")).arg(units);
}

FieldChoice choiceFor(const Input& input, const Value& value) {
    return {toQt(inputText(input, value)), readableValue(input, value)};
}

std::vector<FieldChoice> choicesFor(const Input& input, const std::vector<Value>& values) {
    std::vector<FieldChoice> choices;
    choices.reserve(values.size());
    for (const Value& value : values) {
        choices.push_back(choiceFor(input, value));
    }
    return choices;
}

std::vector<FieldChoice> declaredChoices(const Input& input) {
    return choicesFor(input, declaredValues(input));
}

std::vector<FieldChoice> fieldChoices(const Input& input, const pricing::ReferenceData& referenceData) {
    if (input.key == "compute.gpu" || input.key == "cluster.gpu") {
        return unlabelled(referenceData.catalog.gpus());
    }
    if (input.key == "compute.instance" || input.key == "cluster.instance") {
        return instanceChoices(referenceData.catalog);
    }
    if (input.key == "model.name") {
        std::vector<FieldChoice> models = unlabelled(serving::modelNames(referenceData.catalog));
        for (FieldChoice& model : models) {
            model.label = model.label.section('/', 1);
        }
        return models;
    }
    if (input.key == "training.profile") {
        return profileChoices(referenceData.catalog);
    }
    if (input.key == "region" || input.key == "dataset.region") {
        return unlabelled(referenceData.prices.regions());
    }
    return declaredChoices(input);
}

QString fieldText(const Input& input, const Value& value) {
    constexpr std::size_t mostBinsSpeltOut = 4;
    if (const auto* bins = std::get_if<std::vector<SizeBin>>(&value);
        bins != nullptr && bins->size() > mostBinsSpeltOut) {
        return QObject::tr("%1 bins").arg(bins->size());
    }
    const std::string exact = inputText(input, value);
    const std::string familiar = familiarText(input, value, exact);
    return toQt(parseInput(input, familiar) == value ? familiar : exact);
}

QString readableValue(const Input& input, const Value& value) {
    return std::visit(ReadableWriter{&input}, value);
}

QString problemText(const Error& problem) {
    return withInputLabels(problem.message + ' ' + problem.remedy).trimmed();
}

QString withInputLabels(std::string_view sentence) {
    const auto label = [](const Input& input) { return inputLabel(input).toStdString(); };
    return toQt(report::keysAsLabels(report::keysAsLabels(std::string(sentence), label), label,
                                     DocumentKind::Serving));
}

Placeholder placeholderFor(const Input& input, const Job* job) {
    if (job != nullptr) {
        const auto assumption = std::ranges::find(job->assumptions, input.key, &Assumption::key);
        if (assumption != job->assumptions.end()) {
            const QString nodes =
                input.key == "compute.instance" ? toQt(formatWhole(job->cluster.nodes)) + " × " : "";
            return {nodes + readableValue(input, assumption->value),
                    isDerived(input.key, *job) ? QObject::tr("derived") : QObject::tr("assumed"),
                    toQt(assumption->why), assumption->value};
        }
        if (const auto derived = derivedValue(input.key, *job)) {
            return {readableValue(input, *derived), QObject::tr("derived"),
                    QObject::tr("Follows from other inputs."), derived};
        }
    }
    return blankPlaceholder(input);
}

Placeholder placeholderAmong(const Input& input, std::span<const Assumption> assumptions,
                             std::string_view place) {
    const auto assumption =
        std::ranges::find(assumptions, std::string(place).append(input.key), &Assumption::key);
    if (assumption == assumptions.end()) {
        return blankPlaceholder(input);
    }
    return {readableValue(input, assumption->value), QObject::tr("assumed"), toQt(assumption->why),
            assumption->value};
}

Placeholder blankPlaceholder(const Input& input) {
    if (input.fallback) {
        return {readableValue(input, *input.fallback), QObject::tr("assumed"), {}, input.fallback};
    }
    return {input.key.starts_with("goal.") ? QObject::tr("any") : QObject::tr("not set"), unitsOf(input)};
}

std::string withShownUnit(const Input& input, const QString& typed) {
    return typed.trimmed().toStdString() +
           (input.kind == InputKind::Share && typed.toDouble() > 1 ? " %" : "");
}

} // namespace stoker::ui
