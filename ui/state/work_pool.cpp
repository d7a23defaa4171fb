#include "ui/state/work_pool.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace stoker {

QThreadPool& workPool() {
    static QThreadPool* const pool = [] {
        constexpr int mostThreads = 32;
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(mostThreads);
        return made;
    }();
    return *pool;
}

} // namespace stoker
