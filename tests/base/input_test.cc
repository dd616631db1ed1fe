// Reading and writing what users supply: text, JSON and files.

#include <cstdint>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

namespace fs = std::filesystem;

TEST(TextTest, SplitTrimsAndDropsEmptyPieces) {
  EXPECT_EQ(Join(Split(" a, b c,,\t,d ", ','), "|"), "a|b c|d");
}

TEST(TextTest, ParseIntegerTakesOnlyAWholeNumber) {
  EXPECT_EQ(ParseInteger("-12"), -12);
  for (const auto text : {"", "1.5", "2x", "99999999999999999999"}) {
    EXPECT_FALSE(ParseInteger(text).has_value()) << text;
  }
}

TEST(TextTest, QuotedTextIsShortAndPrintable) {
  EXPECT_EQ(Quoted("东\n\xFF"), "'东\uFFFD\uFFFD'");
  EXPECT_EQ(Quoted(std::string(500, 'a')),
            Cat("'", std::string(60, 'a'), "...'"));
}

TEST(JsonTest, SizeDepthAndWidthHaveLimits) {
  const auto nested = [](int depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  EXPECT_TRUE(IsOk(ParseJson(nested(kMaxJsonDepth))));
  EXPECT_TRUE(Refused(ParseJson(nested(kMaxJsonDepth + 1)), "nested deeper"));

  std::string wide = R"({"0":0)";
  for (int key = 1; key < kMaxJsonKeys; ++key) wide += Cat(",\"", key, "\":0");
  EXPECT_TRUE(IsOk(ParseJson(wide + "}")));
  EXPECT_TRUE(Refused(ParseJson(wide + R"(,"x":0})"), "more than 256 fields"));

  std::string text = "1" + std::string(kMaxJsonBytes - 1, ' ');
  EXPECT_TRUE(IsOk(ParseJson(text)));
  EXPECT_TRUE(Refused(ParseJson(text + " "), "longer than"));
}

TEST(JsonTest, SyntaxErrorsSayWhere) {
  EXPECT_TRUE(Refused(ParseJson("{\n\"a\": }"), "line 2"));
  for (const auto text : {"", "{} x", "1e999"}) {
    EXPECT_TRUE(Refused(ParseJson(text), "not valid JSON")) << text;
  }
}

TEST(JsonTest, FieldsMatchInAnyCaseAndNullIsAbsent) {
  const Json json = Must(ParseJson(
      R"({"Seat": 3.0, "dealer": null, "seed": 18446744073709551615})"));
  JsonFields fields(json);
  EXPECT_EQ(fields.Int("seat", 0, 3), 3);
  EXPECT_EQ(fields.Int("dealer", 0, 3, 2), 2);
  EXPECT_EQ(fields.Unsigned("seed", 0), UINT64_MAX);
  EXPECT_TRUE(fields.Strings("melds").empty());
  EXPECT_TRUE(IsOk(fields.status()));
}

TEST(JsonTest, FieldsMayBeWrittenAsProtobufWritesThem) {
  const Json json = Must(ParseJson(R"({"tilesLeft": "40", "streak": 0,
      "seat": "0", "seed": "18446744073709551615", "_id": 1, "half": "1.5",
      "takeWins": true, "take_wins": false})"));
  JsonFields fields(json);
  EXPECT_EQ(fields.Int("tiles_left", 0, 99), 40);
  EXPECT_EQ(fields.Int("streak", 1, 9, 1), 1);
  EXPECT_EQ(fields.Int("seat", 0, 3, 2), 0);
  EXPECT_EQ(fields.Unsigned("seed", 0), UINT64_MAX);
  EXPECT_FALSE(fields.Flag("take_wins"));
  EXPECT_FALSE(fields.Has("id") || fields.Has("tiles"));
  EXPECT_TRUE(IsOk(fields.status()));
  fields.Unsigned("half", 0);
  EXPECT_TRUE(Refused(fields.status(), "half: must be a whole number"));
}

TEST(JsonTest, TheFirstBadFieldIsNamed) {
  const Json json = Must(ParseJson(R"({"a": 1.5, "b": [1], "c": "true"})"));
  const auto error = [&json](auto read) {
    JsonFields fields(json);
    read(fields);
    fields.Required("later");
    return fields.status();
  };
  EXPECT_TRUE(Refused(error([](JsonFields& f) { f.Int("a", 0, 3); }),
                      "a: must be a whole number from 0 to 3, not '1.5'"));
  EXPECT_TRUE(Refused(error([](JsonFields& f) { f.Strings("b"); }),
                      "b: must be a list of strings"));
  EXPECT_TRUE(Refused(error([](JsonFields& f) { f.Flag("c"); }),
                      "c: must be true or false"));
  EXPECT_TRUE(Refused(error([](JsonFields&) {}), "later: is missing"));
  EXPECT_TRUE(Refused(JsonFields(json.at("b")).status(), "not array"));
}

class FileTest : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder_); }
  void TearDown() override { fs::remove_all(folder_); }

  std::string PathOf(std::string_view name) const { return folder_ / name; }
  std::string Read(std::string_view name) const {
    return Must(ReadFile(PathOf(name), 1 << 20));
  }
  auto FileCount() const {
    return std::distance(fs::directory_iterator(folder_), {});
  }

 private:
  fs::path folder_ = fs::path(testing::TempDir()) / "zimo_file_test";
};

TEST_F(FileTest, ReadsUpToTheLimit) {
  const std::string bytes(100000, '\0');
  Must(WriteFile(PathOf("a"), bytes));
  EXPECT_EQ(Must(ReadFile(PathOf("a"), bytes.size())), bytes);
  EXPECT_TRUE(Refused(ReadFile(PathOf("a"), bytes.size() - 1), "larger"));
  EXPECT_TRUE(Refused(ReadFile(PathOf("b"), 9), "No such file"));
  EXPECT_TRUE(Refused(ReadFile(PathOf(""), 9), "Is a directory"));
}

TEST_F(FileTest, TheOldContentStaysUntilCommit) {
  Must(WriteFile(PathOf("a"), "old"));
  Must(Must(AtomicFile::Create(PathOf("a"))).Write("abandoned"));
  EXPECT_EQ(FileCount(), 1);
  AtomicFile file = Must(AtomicFile::Create(PathOf("a")));
  Must(file.Write("new"));
  EXPECT_EQ(Read("a"), "old");
  Must(file.Commit());
  EXPECT_EQ(Read("a"), "new");
  EXPECT_EQ(FileCount(), 1);
}

TEST_F(FileTest, ReplacingAFileKeepsItsMode) {
  Must(WriteFile(PathOf("a"), "old"));
  const fs::perms own = fs::perms::owner_all | fs::perms::group_write;
  fs::permissions(PathOf("a"), own);
  Must(WriteFile(PathOf("a"), "new"));
  EXPECT_EQ(fs::status(PathOf("a")).permissions(), own);
}

TEST_F(FileTest, WritesThroughALink) {
  Must(WriteFile(PathOf("a"), "old"));
  fs::create_symlink(PathOf("a"), PathOf("link"));
  Must(WriteFile(PathOf("link"), "new"));
  EXPECT_EQ(Read("a"), "new");
  EXPECT_TRUE(fs::is_symlink(PathOf("link")));
}

TEST_F(FileTest, AFailedWriteNamesTheFile) {
  const Status status = WriteFile(PathOf("missing/a"), "x");
  EXPECT_EQ(status.code(), StatusCode::kFailure);
  EXPECT_EQ(status.message(), Cat("cannot write ", PathOf("missing/a"),
                                  ": No such file or directory"));
}

}  // namespace
}  // namespace zimo
