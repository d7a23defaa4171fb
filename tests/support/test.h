#pragma once

#include <QObject>
#include <QTest>

#include <cmath>
#include <memory>

namespace stoker::test {

using TestFactory = std::unique_ptr<QObject> (*)();

/// Files a test class under the name of its source file, which is how CTest asks for it.
bool registerTest(const char* sourceFile, TestFactory factory) noexcept;

inline bool isWithin(double actual, double expected, double share) {
    return std::abs(actual - expected) <= share * std::abs(expected);
}

} // namespace stoker::test

#define STOKER_TEST(Class)                                                                                   \
    [[maybe_unused]] const bool registered##Class = stoker::test::registerTest(                              \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Passes when `actual` lies within `share` (0.02 is 2 %) of `expected`.
#define COMPARE_WITHIN(actual, expected, share)                                                              \
    QVERIFY2(stoker::test::isWithin(actual, expected, share),                                                \
             qPrintable(QStringLiteral("got %1, expected %2")                                                \
                            .arg(static_cast<double>(actual), 0, 'g', 10)                                    \
                            .arg(static_cast<double>(expected), 0, 'g', 10)))
