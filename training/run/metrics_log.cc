#include "training/run/metrics_log.h"

#include <unistd.h>

#include <bit>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

#include "absl/crc/crc32c.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "base/json.h"
#include "eval/metrics_file.h"

namespace zimo {
namespace {

template <typename Integer>
std::string LittleEndian(Integer number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

// A TFRecord follows its length, and then its data, with this form of CRC.
std::string WithMaskedCrc(const std::string& bytes) {
  const auto crc = static_cast<std::uint32_t>(absl::ComputeCrc32c(bytes));
  return bytes + LittleEndian<std::uint32_t>(std::rotr(crc, 15) + 0xA282EAD8);
}

StatusOr<std::string> LinesUpTo(const std::filesystem::path& path,
                                std::int64_t steps) {
  std::string kept;
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return kept;
  ZIMO_RETURN_IF_ERROR(
      ReadMetrics(path, /*encoding=*/"", [&](const Json& entry) {
        if (std::cmp_less_equal(JsonFields(entry).Unsigned("steps", 0),
                                steps)) {
          kept += PrintJson(entry) + "\n";
        }
      }));
  return kept;
}

}  // namespace

StatusOr<MetricsLog> MetricsLog::Open(const std::filesystem::path& folder,
                                      std::int64_t steps) {
  MetricsLog log;
  log.folder_ = folder;
  const std::filesystem::path lines = folder / kMetricsFile;
  ZIMO_ASSIGN_OR_RETURN(const std::string kept, LinesUpTo(lines, steps));
  ZIMO_RETURN_IF_ERROR(WriteFile(lines, kept));
  const std::filesystem::path events =
      folder / absl::StrCat("events.out.tfevents.",
                            absl::ToUnixSeconds(absl::Now()), ".zimo.",
                            getpid());
  log.lines_.reset(std::fopen(lines.c_str(), "ab"));
  log.events_.reset(std::fopen(events.c_str(), "ab"));
  proto::BoardEvent header;
  header.set_file_version("brain.Event:2");
  ZIMO_RETURN_IF_ERROR(log.AddEvent(header));
  // TensorBoard forgets what it has read from a start's step on. It passes over
  // the first start that it meets, and an older run's files have none.
  proto::BoardEvent start;
  start.set_step(steps + 1);
  start.mutable_session_log()->set_status(proto::BoardSessionLog::START);
  ZIMO_RETURN_IF_ERROR(log.AddEvent(start));
  ZIMO_RETURN_IF_ERROR(log.AddEvent(start));
  return log;
}

Status MetricsLog::Add(std::int64_t steps, double seconds, const Json& groups) {
  proto::BoardEvent event;
  event.set_step(steps);
  for (const auto& [group, figures] : groups.items()) {
    for (const auto& [name, figure] : figures.items()) {
      if (!figure.is_number()) continue;
      proto::BoardSummary::Value& value = *event.mutable_summary()->add_value();
      value.set_tag(absl::StrCat(group, "/", name));
      value.set_simple_value(figure.get<float>());
    }
  }
  ZIMO_RETURN_IF_ERROR(AddEvent(std::move(event)));
  Json line = {{"format_version", kMetricsFormatVersion},
               {"steps", steps},
               {"seconds", seconds}};
  line.update(groups);
  return Append(lines_, PrintJson(line) + "\n");
}

Status MetricsLog::AddEvent(proto::BoardEvent event) {
  event.set_wall_time(absl::ToDoubleSeconds(absl::Now() - absl::UnixEpoch()));
  const std::string data = event.SerializeAsString();
  return Append(events_,
                WithMaskedCrc(LittleEndian<std::uint64_t>(data.size())) +
                    WithMaskedCrc(data));
}

Status MetricsLog::Append(const FilePointer& file,
                          std::string_view bytes) const {
  if (file &&
      std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
      std::fflush(file.get()) == 0) {
    return Ok();
  }
  return Failure("cannot write the logs in ", folder_.string(), ": ",
                 LastSystemError());
}

}  // namespace zimo
