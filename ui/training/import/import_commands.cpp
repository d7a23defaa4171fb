#include "ui/training/import/import_commands.h"

#include "ui/training/import/import_dialog.h"
#include "ui/training/import/listing_help_dialog.h"

#include <QFileDialog>

namespace stoker::ui {

ImportCommands::ImportCommands(Workbench& workbench, QWidget* window)
    : chooseFile([window] {
          return QFileDialog::getOpenFileName(window,
                                              ImportDialog::tr("Import a listing or a workload file"));
      }),
      chooseFolder([window] {
          return QFileDialog::getExistingDirectory(window, ImportDialog::tr("Choose a folder"));
      }),
      workbench_(&workbench), window_(window) {}

void ImportCommands::importFile() {
    importPath(chooseFile());
}

void ImportCommands::scanFolder() {
    importPath(chooseFolder());
}

void ImportCommands::showListingHelp() {
    openHelp({});
}

void ImportCommands::importPath(const QString& path) {
    if (path.isEmpty()) {
        return;
    }
    for (ImportDialog* earlier : window_->findChildren<ImportDialog*>()) {
        earlier->reject();
    }
    auto* dialog = new ImportDialog(*workbench_, path, window_);
    QObject::connect(dialog, &ImportDialog::helpWanted, window_,
                     [this](const QString& manifest) { openHelp(manifest); });
    dialog->open();
}

void ImportCommands::openHelp(const QString& manifest) {
    auto* dialog = new ListingHelpDialog(manifest, chooseFile, window_);
    QObject::connect(dialog, &QDialog::accepted, window_, [this] { importFile(); }, Qt::QueuedConnection);
    dialog->open();
}

} // namespace stoker::ui
