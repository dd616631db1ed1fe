#include "serve/service_monitor.h"

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/json.h"

namespace zimo {
namespace {

// So that a few requests cannot crowd the others out of the error log.
constexpr std::size_t kLongestIdLogged = 256;

}  // namespace

ServiceMonitor::ServiceMonitor(LogPaths paths)
    : paths_(std::move(paths)),
      standard_error_([this] { metrics_.CountLostLogLine(); }),
      errors_([this] { metrics_.CountLostLogLine(); }),
      decisions_([this] { metrics_.CountLostLogLine(); }) {
  standard_error_.OpenStandardError();
}

ServiceMonitor::~ServiceMonitor() {
  const std::int64_t lost = metrics_.lost_log_lines();
  if (lost > 0) Report({{"lost_log_lines", lost}});
}

Status ServiceMonitor::OpenLogs() {
  // One that fails does not keep the other from being rotated.
  const Status errors =
      paths_.errors.empty() ? Ok() : errors_.Open(paths_.errors);
  const Status decisions =
      logs_decisions() ? decisions_.Open(paths_.decisions) : Ok();
  return errors.ok() ? decisions : errors;
}

void ServiceMonitor::Announce(std::string text) {
  standard_error_.Write(std::move(text));
}

void ServiceMonitor::Decided(Json request, const Json& answer) {
  metrics_.CountDecision(answer);
  if (!logs_decisions()) return;
  Json answered = {{"time", LogTime()}};
  for (const char* name : {"action", "bot", "agent", "rules_disagree"}) {
    if (answer.contains(name)) answered[name] = answer[name];
  }
  request["answered"] = answered;
  decisions_.Write(PrintJson(request));
}

void ServiceMonitor::Answered(std::string_view route,
                              const HttpResponse& response,
                              std::chrono::duration<double> latency) {
  metrics_.CountRequest(route, response.status, latency.count());
  if (response.status < 400) return;
  Json error = {{"status", response.status}, {"route", route}};
  if (const StatusOr<Json> body = ParseJson(response.body); body.ok()) {
    error.update(*body);
  }
  Failed(error);
}

void ServiceMonitor::Failed(const Json& error) {
  Json event = error;
  if (error.contains("id")) {
    const std::string id = PrintJson(error["id"]);
    if (id.size() > kLongestIdLogged) event["id"] = Quoted(id);
  }
  Report(event);
}

void ServiceMonitor::Reloaded(const DecideService::Reloaded& reloaded) {
  metrics_.CountReload(reloaded.status.ok());
  Json event = {{"reloaded", reloaded.status.ok()},
                {"agent", reloaded.name},
                {"bot", reloaded.checksum}};
  if (!reloaded.status.ok()) {
    event["error"] = Cat(reloaded.status.message(), "; the old bot stays");
  }
  Report(event);
}

HttpResponse ServiceMonitor::Metrics() const {
  return {.body = metrics_.Text(),
          .content_type = std::string(ServiceMetrics::kContentType)};
}

void ServiceMonitor::Report(const Json& event) {
  Json line = {{"time", LogTime()}};
  line.update(event);
  (paths_.errors.empty() ? standard_error_ : errors_).Write(PrintJson(line));
}

}  // namespace zimo
