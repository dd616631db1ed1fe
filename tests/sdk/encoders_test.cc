// The C library offers every registered encoder.

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"
#include "env/observation/encoder.h"
#include "env/query/snapshot_json.h"
#include "eval/allocation_count.h"
#include "eval/sdk/positions.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sdk/c_api/structs.h"
#include "sdk/c_api/zimo.h"

namespace zimo {
namespace {

using Bytes = std::vector<std::uint8_t>;

class EncodersTest : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(zimo_room_create(nullptr, "xian", nullptr, &handle_, nullptr),
              ZIMO_OK);
  }
  void TearDown() override { zimo_room_free(handle_); }

  const Room room_ = *Room::Parse("xian");
  zimo_room* handle_ = nullptr;
};

TEST_F(EncodersTest, EachWritesItsNativeRowWithoutAllocating) {
  VisitPositions(room_, 200, [&](const SeatView& view) {
    const zimo_snapshot snapshot = ToC(TakeSnapshot(view), TileCodes());
    const std::string request =
        PrintJson(SnapshotToJson(view.rules(), TakeSnapshot(view)));
    int index = 0;
    for (const Encoder& encoder : Encoders()) {
      const char* name = zimo_encoder_name(index++);
      ASSERT_EQ(name, ShortName(encoder));
      Bytes native(encoder.bytes);
      Bytes from_struct(encoder.bytes);
      Bytes from_json(encoder.bytes);
      encoder.encode(view, native.data());
      const std::int64_t before = AllocationCount();
      zimo_encode_as(handle_, name, &snapshot, from_struct.data(),
                     encoder.bytes, nullptr);
      ASSERT_EQ(AllocationCount(), before);
      zimo_encode_json_as(name, request.c_str(), from_json.data(),
                          encoder.bytes, nullptr);
      ASSERT_EQ(from_struct, native);
      ASSERT_EQ(from_json, native);
    }
    EXPECT_EQ(zimo_encoder_name(index), nullptr);
  });
  EXPECT_EQ(zimo_encoder_name(-1), nullptr);
}

TEST_F(EncodersTest, DescribesShapesAndScales) {
  zimo_encoder_info info = {};
  EXPECT_EQ(zimo_encoder_describe("tensor", &info, nullptr), ZIMO_BAD_INPUT);
  info.size = sizeof(info);
  ASSERT_EQ(zimo_encoder_describe("tensor", &info, nullptr), ZIMO_OK);
  EXPECT_EQ(info.bytes, 48 * 34);
  EXPECT_EQ(info.channels, 48);
  EXPECT_EQ(info.scales[7], 0.25);
  ASSERT_EQ(zimo_encoder_describe("planes", &info, nullptr), ZIMO_OK);
  EXPECT_EQ(info.channels, 1);
  EXPECT_EQ(info.scales[0], 1);
}

TEST_F(EncodersTest, RefusesAWrongNameOrASmallBuffer) {
  VisitPositions(room_, 1, [&](const SeatView& view) {
    const zimo_snapshot snapshot = ToC(TakeSnapshot(view), TileCodes());
    Bytes row(48 * 34 - 1, 7);
    zimo_error error;
    const auto encode = [&](const char* name) {
      return zimo_encode_as(handle_, name, &snapshot, row.data(), row.size(),
                            &error);
    };
    EXPECT_EQ(encode("tensor"), ZIMO_BUFFER_TOO_SMALL);
    EXPECT_EQ(encode(nullptr), ZIMO_BAD_INPUT);
    EXPECT_EQ(encode("pixels"), ZIMO_BAD_INPUT);
    EXPECT_THAT(error.message, testing::HasSubstr("planes, features, tensor"));
    EXPECT_THAT(row, testing::Each(7));
  });
}

}  // namespace
}  // namespace zimo
