#include "sdk/botzone/interaction.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sdk/botzone/botzone_seat.h"

namespace zimo {
namespace {

constexpr std::string_view kKeepRunning = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";
// A hand has some 200 requests, of which the longest has 48 characters.
constexpr int kMostRequests = 1000;
constexpr std::size_t kLongestLine = 1 << 16;

// The next that is not blank; empty at the end of the input.
StatusOr<std::string> NextLine(std::istream& in) {
  std::string buffer(kLongestLine, '\0');
  while (in.getline(buffer.data(), std::ssize(buffer))) {
    // The count includes the line's end, if it had one.
    std::string_view line(buffer.data(), in.gcount() - !in.eof());
    if (line.starts_with(kByteOrderMark)) {
      line.remove_prefix(kByteOrderMark.size());
    }
    if (!Trim(line).empty()) return std::string(Trim(line));
  }
  if (!in.eof()) {
    return BadInput("a line is longer than ", kLongestLine, " bytes");
  }
  return std::string();
}

// These two give requests and responses in turn, ending with a request.
StatusOr<std::vector<std::string>> ReadSimpleHistory(std::int64_t requests,
                                                     std::istream& in) {
  if (requests < 1 || requests > kMostRequests) {
    return BadInput("the count of requests must be from 1 to ", kMostRequests,
                    ", not ", requests);
  }
  std::vector<std::string> lines;
  while (std::ssize(lines) < 2 * requests - 1) {
    ZIMO_ASSIGN_OR_RETURN(const std::string line, NextLine(in));
    if (line.empty()) {
      return BadInput("the input ends before the last of its ", requests,
                      " requests");
    }
    lines.push_back(line);
  }
  return lines;
}

StatusOr<std::vector<std::string>> ReadJsonHistory(std::string_view line) {
  ZIMO_ASSIGN_OR_RETURN(const Json input, ParseJson(line));
  if (input.is_string()) return std::vector{input.get<std::string>()};
  const Json requests = input.value("requests", Json());
  const Json responses = input.value("responses", Json::array());
  std::vector<std::string> lines;
  const bool is_even = requests.is_array() && responses.is_array() &&
                       requests.size() == responses.size() + 1;
  for (std::size_t i = 0; is_even && i + 1 < 2 * requests.size(); ++i) {
    const Json& text = (i % 2 == 0 ? requests : responses)[i / 2];
    if (text.is_string()) lines.push_back(text.get<std::string>());
  }
  if (lines.size() + 1 == 2 * requests.size()) return lines;
  return BadInput(
      "requests and responses must be lists of text, with one more request "
      "than there are responses");
}

}  // namespace

Status PlayOnBotzone(const Room& room, const Agent& agent, std::uint64_t seed,
                     std::istream& in, std::ostream& out) {
  BotzoneSeat seat(room);
  Random random(StreamSeed(seed));
  while (true) {
    ZIMO_ASSIGN_OR_RETURN(const std::string first, NextLine(in));
    if (first.empty()) return Ok();
    const bool is_json = first[0] == '{' || first[0] == '"';
    std::vector lines = {first};
    if (is_json) {
      ZIMO_ASSIGN_OR_RETURN(lines, ReadJsonHistory(first));
    } else if (const std::optional<std::int64_t> count = ParseInteger(first)) {
      ZIMO_ASSIGN_OR_RETURN(lines, ReadSimpleHistory(*count, in));
    }
    for (std::size_t i = 0; i < lines.size(); i += 2) {
      if (i > 0) seat.NoteResponse(lines[i - 1]);
      ZIMO_RETURN_IF_ERROR(seat.Hear(lines[i]).In(Quoted(lines[i])));
    }
    ZIMO_ASSIGN_OR_RETURN(const std::string response,
                          seat.Answer(agent, random).In(Quoted(lines.back())));
    seat.NoteResponse(response);
    out << (is_json ? PrintJson({{"response", response}}) : response) << '\n'
        << kKeepRunning << '\n'
        << std::flush;
    if (!out) return Failure("cannot write the response");
  }
}

}  // namespace zimo
