#pragma once

class QThreadPool;

namespace stoker {

/// For work off the UI thread. Nothing queues in it behind a long study or a stalled disk, and Qt's own
/// pool, on which drawing waits, stays free.
QThreadPool& workPool();

} // namespace stoker
