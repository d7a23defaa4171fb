#include "app/cli/pdf.h"
#include "app/window/command_line.h"
#include "core/providers/providers.h"
#include "core/scenario/examples.h"
#include "ui/prices/loading.h"
#include "ui/shell/main_window.h"
#include "ui/shell/result_pane.h"
#include "ui/state/price_watch.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLibraryInfo>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTextStream>
#include <QTranslator>

#include <algorithm>
#include <span>

namespace stoker {
namespace {

struct WindowArguments {
    QString scenario;
    QString screenshot;
    QString tab;
    std::optional<QSize> size;
    ui::Theme theme = ui::Theme::System;
};

int exitWith(const Error& error) {
    QTextStream(stderr) << "stoker: " << ui::toQt(error.text()) << '\n';
    return error.kind == Error::Kind::Io ? 3 : 2;
}

/// Help and screenshots need no display, and Qt would abort for want of one.
bool needsNoDisplay(std::span<char*> arguments) {
    return std::ranges::any_of(arguments, [](std::string_view argument) {
        return argument.starts_with("--screenshot") || argument == "--help" || argument == "-h" ||
               argument == "--version" || argument == "-v";
    });
}

Result<QSize> parseWindowSize(const QString& text) {
    const auto match = QRegularExpression("^([1-9]\\d{2,3})x([1-9]\\d{2,3})$").match(text);
    if (!match.hasMatch()) {
        return badInput("--size", "That is not a width and a height of 100 to 9999 pixels.",
                        "Write it like 1440x900.");
    }
    return QSize(match.captured(1).toInt(), match.captured(2).toInt());
}

Result<WindowArguments> readWindowArguments() {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Plans the storage that feeds a GPU training job, a whole cluster or a served model.");
    parser.addPositionalArgument("SCENARIO", "The file to open, in place of the first example.",
                                 "[SCENARIO]");
    parser.addOptions({{"screenshot", "Write a picture of the window and exit.", "FILE"},
                       {"size", "The window's size, such as 1440x900.", "WxH"},
                       {"tab", "The tab to show, such as cost.", "NAME"},
                       {"theme", "system, light or dark.", "NAME"}});
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QApplication::arguments())) {
        return badInput({}, parser.errorText().toStdString(), "Run stoker --help.");
    }
    parser.process(QApplication::arguments()); // Answers --help and --version.
    if (parser.positionalArguments().size() > 1) {
        return badInput({}, "The window opens one scenario at a time.", "Name one file.");
    }

    WindowArguments arguments{.scenario = parser.positionalArguments().value(0),
                              .screenshot = parser.value("screenshot"),
                              .tab = parser.value("tab")};
    const ui::Theme usualTheme = parser.isSet("screenshot") ? ui::Theme::Light : ui::rememberedTheme();
    const auto theme =
        parser.isSet("theme") ? named<ui::Theme>(parser.value("theme").toStdString()) : usualTheme;
    if (!theme) {
        return badInput("--theme", "There is no such theme.", "Choose system, light or dark.");
    }
    arguments.theme = *theme;
    if (parser.isSet("size") || parser.isSet("screenshot")) {
        const auto size = parser.isSet("size") ? parseWindowSize(parser.value("size")) : QSize(1440, 900);
        if (!size) {
            return failure(size);
        }
        arguments.size = *size;
    }
    return arguments;
}

Result<> saveScreenshot(ui::MainWindow& window, const WindowArguments& arguments) {
    if (!arguments.scenario.isEmpty()) {
        if (auto opened = window.workbench().document().open(arguments.scenario); !opened) {
            return opened;
        }
    }
    while (window.workbench().isComputing() || window.results().isBusy()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // A new size travels up the nested layouts one round of events at a time.
    for (int round = 0; round < 10; ++round) {
        QApplication::processEvents();
    }
    if (!window.grab().save(arguments.screenshot)) {
        return ioFailure(arguments.screenshot.toStdString(), "The picture could not be written.",
                         "Name a .png file in a folder that you may write to.");
    }
    return {};
}

/// Qt's own, and any stoker_LANGUAGE.qm that is installed in a "translations" data folder.
void installTranslations() {
    const auto install = [](const QString& name, const QString& folder) {
        auto* translator = new QTranslator(qApp);
        return translator->load(QLocale(), name, "_", folder) && QApplication::installTranslator(translator);
    };
    for (const QString& folder : QStandardPaths::standardLocations(QStandardPaths::AppDataLocation)) {
        if (install("stoker", folder + "/translations")) {
            install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
            return;
        }
    }
}

Result<> runWindow(const WindowArguments& arguments) {
    installTranslations();
    ui::applyTheme(arguments.theme);
    auto referenceData =
        arguments.screenshot.isEmpty() ? ui::loadReferenceDataOrAsk() : pricing::loadReferenceData();
    if (!referenceData) {
        return failure(referenceData);
    }
    ui::MainWindow window(std::move(*referenceData));
    if (!arguments.tab.isEmpty()) {
        QStringList tabs = window.results().tabIds() + window.results().tabIds(DocumentKind::Platform) +
                           window.results().tabIds(DocumentKind::Serving);
        tabs.removeDuplicates();
        if (!tabs.contains(arguments.tab)) {
            return badInput("--tab", "There is no such tab.",
                            "Choose one of " + tabs.join(", ").toStdString() + ".");
        }
        window.results().showTab(arguments.tab);
    }
    window.resize(arguments.size.value_or(window.size()));
    window.files().openExample(*findExample(startingExample)); // It stays if the user's file cannot be read.
    window.show();

    if (!arguments.screenshot.isEmpty()) {
        return saveScreenshot(window, arguments);
    }
    if (arguments.scenario.isEmpty()) {
        window.greet();
    } else {
        window.files().open(arguments.scenario);
    }
    window.offerRecovery();
    ui::PriceWatch priceWatch(window.workbench(), pricing::PriceLocations::standard());
    QApplication::exec();
    return {};
}

} // namespace
} // namespace stoker

int main(int argc, char** argv) {
    stoker::installProviders();
    if (argc > 1 && argv[1] == stoker::cli::commandLineFlag) {
        return stoker::cli::runAsCommandLine(argc, argv);
    }
    if (stoker::needsNoDisplay({argv, static_cast<std::size_t>(argc)}) &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    QApplication::setApplicationName("stoker");
    QApplication::setApplicationVersion(STOKER_VERSION);
    QApplication::setDesktopFileName("stoker");

    const auto outcome = stoker::readWindowArguments().and_then(stoker::runWindow);
    return outcome ? 0 : stoker::exitWith(outcome.error());
}
