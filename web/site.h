// The page and its calls over HTTP, for this machine's browser only.

#ifndef ZIMO_WEB_SITE_H_
#define ZIMO_WEB_SITE_H_

#include "serve/http_server.h"
#include "web/game_service.h"

namespace zimo {

// For the server that the site is added to.
HttpLimits SiteLimits();

// Serves the page's files at /, and the service's calls under /api/. The
// service must outlive the server.
void AddSite(HttpServer& server, GameService& service);

// What each of those routes does with a request.
HttpResponse AnswerSiteRequest(GameService& service,
                               const HttpRequest& request);

}  // namespace zimo

#endif  // ZIMO_WEB_SITE_H_
