#include "base/status.h"

#include <optional>

#include "gtest/gtest.h"

namespace zimo {
namespace {

TEST(StatusOrTest, AnEmptyOptionalIsAValue) {
  const StatusOr<std::optional<int>> none = std::nullopt;
  ASSERT_TRUE(none.ok());
  EXPECT_FALSE(none->has_value());
}

}  // namespace
}  // namespace zimo
