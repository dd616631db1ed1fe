// The way in for a user's files: unpacking, decoding, and finding the entries.

#include "base/json_reader.h"

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/random.h"
#include "gtest/gtest.h"
#include "tests/support/packed.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

using std::string_literals::operator""s;

constexpr auto kFilters = std::to_array({"gzip", "bzip2", "xz", "zstd", "lz4"});

// Each entry as "LINE:JSON" or "LINE:bad", and then the reader's complaint.
std::string Describe(Stream file, const std::string& encoding = {}) {
  JsonReader reader(std::move(file), encoding);
  std::vector<std::string> parts;
  while (const auto entry = reader.Next()) {
    const StatusOr<Json> json = ParseJson(entry->text);
    parts.push_back(
        Cat(entry->line, ":", json.ok() ? PrintJson(*json) : "bad"));
  }
  if (!reader.status().ok()) parts.push_back(reader.status().message());
  return Join(parts, " ");
}

std::string Read(const std::string& bytes, const std::string& encoding = {}) {
  return Describe(StreamOf("f", bytes), encoding);
}

// A pipe that gives a byte at a time. Past its end it would wait for ever.
Stream Trickle(const std::string& bytes, bool& waited) {
  return {
      "f",
      [bytes, &waited, at = std::size_t{0}]() mutable -> StatusOr<std::string> {
        waited = at == bytes.size();
        return waited ? "" : bytes.substr(at++, 1);
      }};
}

// In both byte orders.
std::vector<std::string> InUtf16(std::u16string_view text) {
  std::vector<std::string> both(2);
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit);
    const auto high = static_cast<char>(unit >> 8);
    both[0] += {low, high};
    both[1] += {high, low};
  }
  return both;
}

// Lines that compress no better than a real log's.
std::string Lines(int count) {
  Random random(1);
  std::string text;
  for (int i = 0; i < count; ++i) text += Cat("{\"n\":", random.Next(), "}\n");
  return text;
}

TEST(DecodeTest, AMarkOrTheNamedEncodingIsHonoured) {
  // 不 and 上 have the bytes of CR and LF in UTF-16.
  const std::string expected = "1:\"东🀄\" 3:\"不上\"";
  EXPECT_EQ(Read("\xEF\xBB\xBF\"东🀄\"\r\n\r\"不上\"", "GBK"), expected);
  for (const std::string& bytes : InUtf16(u"\uFEFF\"东🀄\"\r\n\r\"不上\"")) {
    EXPECT_EQ(Read(bytes), expected);
    EXPECT_EQ(Read(bytes + "\n"), expected);  // As `echo >>` leaves it.
    bool waited = false;
    EXPECT_EQ(Describe(Trickle(bytes, waited)), expected);
  }
  const auto unmarked = InUtf16(u"\"东🀄\"\n\n\"不上\"");
  EXPECT_EQ(Read(unmarked[0], "utf-16le"), expected);
  EXPECT_EQ(Read(unmarked[1], "UTF-16BE"), expected);
  EXPECT_EQ(Read("\"\xB6\xAB\xB7\xE7\"", "gbk"), "1:\"东风\"");
  EXPECT_EQ(Read("{}", "klingon").find("f: there is no encoding named"), 0);
}

TEST(DecodeTest, WrongBytesSpoilOnlyTheirOwnLine) {
  EXPECT_EQ(Read("# \xB6\xAB\xB7\xE7\n1\n\"\xB6\xAB\"\n\"东\"\n"),
            "2:1 3:bad 4:\"东\"");
  EXPECT_EQ(Read("\"\xB6\"\n\"\xB6\xAB\"\n", "GBK"), "1:bad 2:\"东\"");
  for (const std::string& text :
       {"\"\xB6\xAB\""s, "\"\xC0\xAF\""s, "\"\xED\xA0\x80\""s, "{\0}\0"s}) {
    EXPECT_TRUE(Refused(ParseJson(text), "--encoding GBK"));
  }
}

TEST(JsonReaderTest, ReadsLinesIndentedObjectsAndArrays) {
  const std::string both = R"(:{"a":[1,{}]} )";
  EXPECT_EQ(Read("# x\n\n {\"a\":[1,{}]} \n// y\n{\"b\":\"{\"}"),
            "3" + both + R"(5:{"b":"{"})");
  EXPECT_EQ(Read("{\n\"a\": [1,\n{\n}] // }\n}\n{\"b\":\n2},\n"),
            "1" + both + R"(6:{"b":2})");
  EXPECT_EQ(Read(R"([{"a":[1,{}]},{"b":2}])"), "1" + both + R"(1:{"b":2})");
  EXPECT_EQ(Read("[\n  # x\n  {\"a\": [1,\n {}]},\n  {}\n]\n[{}]"),
            "3" + both + "5:{} 7:{}");
  EXPECT_EQ(Read("{}\n\xEF\xBB\xBF{}\n"), "1:{} 2:{}");
  EXPECT_EQ(Read(" [ ]\n"), "");
}

TEST(JsonReaderTest, ABadEntrySpoilsOnlyItself) {
  for (const std::string bad :
       {"{\"a\":", "{\"a\":[", "{\"a\":\"x", "{", "{/*", "}", "{}}", "{} x",
        "[1,2]x", "[12:00] {}", "words"}) {
    EXPECT_EQ(Read("{}\n" + bad + "\n{}\n{\"b\":2}\n"),
              R"(1:{} 2:bad 3:{} 4:{"b":2})")
        << bad;
  }
  EXPECT_EQ(Read("{\n  \"a\": oops,\n  \"b\": [\n    {\n    }\n  ]\n}\n{\n}\n"),
            "1:bad 8:{}");
  EXPECT_EQ(Read("{\n  \"cut\": [\n{\n}\n{\n}\n"), "1:bad 3:{} 5:{}");
  EXPECT_EQ(Read("[\n {\n  \"a\" 1\n },\n {},\n {oops},\n {}\n]"),
            "2:bad 5:{} 6:bad 7:{}");
  EXPECT_EQ(Read("[{}, {oops}]"), "1:{} 1:bad");
  EXPECT_EQ(Read("[{},\n{}"),
            "1:{} 2:{} f: it is cut short, as its array is never closed");
}

TEST(JsonReaderTest, ManyCutLinesStillSpareTheirNeighbours) {
  const std::string good = Cat("{\"a\":\"", std::string(4000, 'x'), "\"}\n");
  std::string text;
  for (int i = 0; i < 2000; ++i) text += Cat("{\"cut\":[\n", good);
  JsonReader reader(StreamOf("f", text), "");
  int sound = 0;
  while (const auto entry = reader.Next()) sound += ParseJson(entry->text).ok();
  EXPECT_EQ(sound, 2000);
}

TEST(JsonReaderTest, AnEntryPastTheLimitIsNotKept) {
  const std::string filler(5 * kMaxJsonBytes, 'x');
  for (const std::string start : {"", "{\"a\":\"", "{\n \"a\": \""}) {
    JsonReader reader(StreamOf("f", start + filler + "\"}\n{}\n"), "");
    const std::string text = reader.Next().value_or(JsonReader::Entry{}).text;
    EXPECT_LT(text.size(), 2 * kMaxJsonBytes);
    EXPECT_TRUE(Refused(ParseJson(text), "longer than"));
    EXPECT_EQ(reader.Next().value_or(JsonReader::Entry{}).text, "{}");
  }
}

TEST(JsonReaderTest, AServiceGetsEachLineWithoutWaitingForTheNext) {
  std::vector<std::string> lines = InUtf16(u"\uFEFF{\"a\":\n");
  lines.insert(lines.end(), {"{\"a\":\n", "{\"a\":\r", "\n# x\n{\"a\":\n"});
  for (const std::string& line : lines) {
    bool waited = false;
    JsonReader reader(Trickle(line, waited), "");
    EXPECT_EQ(reader.NextLine().value_or(JsonReader::Entry{}).text, "{\"a\":");
    EXPECT_FALSE(waited);
  }
}

TEST(UnpackerTest, CompressionIsKnownByContent) {
  const std::string text = Lines(3000);
  const std::string expected = Read(text);
  for (const char* filter : kFilters) {
    const std::string packed = Packed({{"a", text}}, "raw", filter);
    EXPECT_EQ(Read(packed), expected) << filter;
    EXPECT_EQ(Read(packed + packed), Read(text + text)) << filter;
    EXPECT_EQ(Read(Packed({{"a", text}}, "pax", filter)), expected) << filter;
  }
  EXPECT_EQ(Read(Packed({{"a", text}}, "zip")), expected);
  // Text that starts as a signature does is still text.
  EXPECT_EQ(Read("PK\n{}\n"), "1:bad 2:{}");
}

TEST(UnpackerTest, AnArchiveGivesEachFileButHiddenOnes) {
  const std::string inner = Packed({{"b", "\n2"}}, "raw", "gzip");
  for (const char* format : {"pax", "zip"}) {
    JsonReader reader(
        StreamOf("f", Packed({{"a", "1"}, {"d/._b", "?"}, {"d/b.gz", inner}},
                             format)),
        "");
    std::string seen;
    while (const auto entry = reader.Next()) {
      seen += Cat(reader.name(), ":", entry->line, ":", entry->text, " ");
    }
    EXPECT_EQ(seen, "f/a:1:1 f/d/b.gz:2:2 ");
    EXPECT_TRUE(IsOk(reader.status()));
  }
}

TEST(UnpackerTest, WholeEntriesBeforeACutAreGivenAndTheCutIsNamed) {
  const std::string text = Lines(100'000);
  for (const char* filter : kFilters) {
    const std::string packed = Packed({{"a", text}}, "raw", filter);
    JsonReader reader(StreamOf("f", packed.substr(0, packed.size() - 9000)),
                      "");
    std::string read;
    while (const auto entry = reader.Next()) read += entry->text + "\n";
    EXPECT_TRUE(text.starts_with(read)) << filter;
    // All of this text is one block of lz4's, which is whole or nothing.
    if (filter != "lz4"s) {
      EXPECT_GT(read.size(), text.size() / 2) << filter;
    }
    EXPECT_TRUE(Refused(reader.status(), "f: it is cut short")) << filter;
    EXPECT_TRUE(reader.damaged());
  }
}

TEST(UnpackerTest, NoChangedByteOfAGzipGoesUnnoticed) {
  const std::string member = Packed({{"a", Lines(20)}}, "raw", "gzip");
  const std::string whole = Read(member + member);
  for (std::size_t at = 2; at < 2 * member.size(); ++at) {
    std::string bytes = member + member;
    bytes[at] ^= 0x14;
    JsonReader reader(StreamOf("f", bytes), "");
    while (reader.Next()) continue;
    // The header's time and system are under no checksum.
    EXPECT_TRUE(reader.damaged() || Read(bytes) == whole) << at;
  }
}

TEST(UnpackerTest, ABombIsRefusedLongBeforeItsEnd) {
  std::string text;
  for (int i = 0; i < 4'000'000; ++i) text += "{}\n";
  for (const std::string& bomb :
       {Packed({{"a", text}}, "raw", "gzip"), Packed({{"a", text}}, "zip"),
        Packed({{"a", text}}, "raw", "zstd")}) {
    JsonReader reader(StreamOf("f", bomb), "");
    int entries = 0;
    while (reader.Next()) ++entries;
    EXPECT_LT(entries, 3'000'000);
    EXPECT_TRUE(Refused(reader.status(), "more than 250 times its size"));
    EXPECT_FALSE(reader.damaged());
  }
  std::string nested = "{}";
  for (int i = 0; i < 5; ++i) nested = Packed({{"a", nested}}, "raw", "gzip");
  EXPECT_EQ(Read(nested), "f: it is packed more than 4 times");
}

}  // namespace
}  // namespace zimo
