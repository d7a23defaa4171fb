#include "ui/serving/dialogs.h"

#include "core/calibration/calibration.h"
#include "core/scenario/inputs/serving_inputs.h"
#include "core/serving/adviser.h"
#include "core/storage/registry.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/training/inputs/input_field.h"
#include "ui/training/inputs/input_hints.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/page_parts.h"

#include <QPushButton>
#include <QScrollArea>

namespace stoker::ui {
namespace {

/// Fields over some values. It closes only once `apply` has taken them.
class ValuesDialog : public Dialog {
public:
    using Apply = std::function<Result<>(const Values&)>;
    using Inputs = std::function<std::vector<const Input*>(const Values&)>;

    ValuesDialog(const QString& name, const QString& title, Values values, Inputs inputs, Apply apply,
                 QWidget* parent)
        : Dialog(name, title, parent), values_(std::move(values)), inputs_(std::move(inputs)),
          apply_(std::move(apply)), area_(makeScrollArea(nullptr)),
          problem_(makeParagraph({}, TextStyle::Small, report::Tone::Bad)) {
        problem_->setObjectName(name + ".problem");
        problem_->hide();
        paddedColumnIn(this,
                       {area_, problem_, makeButtons(makeButton(name + ".apply", QObject::tr("Apply")))});
        area_->setFocusPolicy(Qt::NoFocus);
        showFields();
        resize(60 * gridStep,
               std::min(area_->widget()->sizeHint().height() + (16 * gridStep), parent->height()));
    }

    void accept() override {
        for (InputField* field : area_->widget()->findChildren<InputField*>()) {
            field->flush();
            if (field->typo()) {
                return;
            }
        }
        const auto applied = apply_(values_);
        applied ? QDialog::accept() : problem_->setTextOrHide(problemText(applied.error()));
    }

private:
    void showFields() {
        if (inputs_(values_) == shown_) {
            return;
        }
        auto* form = new QWidget;
        QVBoxLayout* column = columnIn(form, {}, gridStep / 2);
        for (const Input* input : shown_ = inputs_(values_)) {
            auto* field =
                new InputField(*input, objectName() + '.' + toQt(input->key), declaredChoices(*input));
            field->showEntered(values_.find(input->key));
            field->showPlaceholder(blankPlaceholder(*input));
            connect(field, &InputField::typoChanged, field, [field] { field->showProblem({}); });
            connect(field, &InputField::edited, this, [this, field, input] {
                field->entered() ? values_.set(input->key, *field->entered()) : values_.erase(input->key);
                QMetaObject::invokeMethod(
                    this, [this] { showFields(); }, Qt::QueuedConnection); // The field may go.
            });
            column->addWidget(field);
        }
        column->addStretch();
        area_->setWidget(form);
    }

    Values values_;
    Inputs inputs_;
    Apply apply_;
    std::vector<const Input*> shown_;
    QScrollArea* area_;
    Label* problem_;
};

/// A layout's own inputs, with its service and that service's settings after its name.
std::vector<const Input*> layoutFields(const Values& values) {
    static const Input service{.key = "service",
                               .kind = InputKind::Choice,
                               .label = "Storage",
                               .help = "The service that holds the weights.",
                               .choices = termChoices<ServiceInfo>()};
    std::vector<const Input*> fields;
    for (const Input& input : servingLayoutInputs()) {
        fields.push_back(&input);
        if (input.key == "current") {
            fields.push_back(&service);
            const auto chosen =
                std::ranges::find(serviceInputs(), values.text("service"), &ServiceInputs::service);
            for (const Input& setting :
                 chosen != serviceInputs().end() ? chosen->inputs : std::span<const Input>()) {
                fields.push_back(&setting);
            }
        }
    }
    return fields;
}

/// Settings of a service that is no longer chosen are dropped.
ServingLayout layoutFrom(const Values& values) {
    ServingLayout layout{{}, {std::string(values.text("service"))}};
    for (const Input* input : layoutFields(values)) {
        if (const Value* value = values.find(input->key); value != nullptr && input->key != "service") {
            (findInput(servingLayoutInputs(), input->key) == input ? layout.values : layout.storage.settings)
                .set(input->key, *value);
        }
    }
    return layout;
}

ServingLayout newLayoutFor(const Workbench& workbench) {
    const std::vector<ServingLayout>& own = workbench.document().scenario().servingLayouts;
    ServingLayout layout;
    if (const CommonOption* selected = workbench.selected()) {
        layout.storage.service =
            std::get<ServingLayout>(layoutIn(*workbench.anyAdvice(), *selected)).storage.service;
    }
    if (std::ranges::none_of(own, [](const ServingLayout& each) { return each.values.flag("current"); })) {
        layout.values = {{"id", std::string("today")}, {"current", true}};
    }
    return layout;
}

} // namespace

void editServingLayout(Workbench& workbench, std::size_t index, QWidget* parent) {
    const std::vector<ServingLayout>& own = workbench.document().scenario().servingLayouts;
    const ServingLayout layout = index < own.size() ? own[index] : newLayoutFor(workbench);
    Values values = layout.values;
    for (const auto& [key, value] : layout.storage.settings) {
        values.set(key, value);
    }
    if (!layout.storage.service.empty()) {
        values.set("service", layout.storage.service);
    }
    const auto apply = [&workbench, index](const Values& entered) {
        Scenario edited = workbench.document().scenario();
        edited.servingLayouts.resize(std::max(index + 1, edited.servingLayouts.size()));
        for (ServingLayout& other : edited.servingLayouts) {
            if (entered.flag("current")) {
                other.values.erase("current");
            }
        }
        edited.servingLayouts[index] = layoutFrom(entered);
        const pricing::ReferenceData& known = workbench.referenceData();
        return serving::Adviser::of(edited, known.catalog, known.prices)
            .and_then(
                [&](const serving::Adviser& adviser) { return adviser.sized(edited.servingLayouts[index]); })
            .map([&](const serving::Option& /*option*/) {
                workbench.document().edit(edited, QObject::tr("edit a layout"));
            });
    };
    (new ValuesDialog("servingLayout",
                      index < own.size() ? QObject::tr("Edit the layout") : QObject::tr("Add a layout"),
                      std::move(values), layoutFields, apply, parent))
        ->open();
}

void calibrateServing(Workbench& workbench, QWidget* parent) {
    static const Input time{.key = "time",
                            .kind = InputKind::Time,
                            .label = "The weights took",
                            .help = "On the selected layout, as vLLM logs it.",
                            .least = units::millisecond};
    static const Input replicas{.key = "replicas",
                                .kind = InputKind::Whole,
                                .label = "Replicas at once",
                                .help = "That loaded them together.",
                                .fallback = 1.0,
                                .least = 1.0,
                                .most = 1e5};
    const auto apply = [&workbench, id = workbench.selected()->id](const Values& entered) -> Result<> {
        if (!entered.has("time")) {
            return badInput({}, "The time is missing.", "Enter it like 42 s.");
        }
        const pricing::ReferenceData& known = workbench.referenceData();
        return calibration::calibrateLoad(
                   workbench.document().scenario(), id,
                   {entered.at<Duration>("time"), entered.get<double>("replicas").value_or(1)}, known.catalog,
                   known.prices)
            .map([&](const calibration::Calibration& calibrated) {
                workbench.document().edit(calibrated.scenario, QObject::tr("calibrate"));
                workbench.selectWhenReady(toQt(calibrated.layoutId));
            });
    };
    (new ValuesDialog(
         "timedLoad", QObject::tr("Calibrate with a timed load"), {},
         [](const Values& /*values*/) { return std::vector{&time, &replicas}; }, apply, parent))
        ->open();
}

} // namespace stoker::ui
