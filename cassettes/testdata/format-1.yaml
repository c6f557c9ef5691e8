version: 2
stillopen: 1
origin: recorded from the fake in github/githubtest, with made-up failures in between
interactions:
- call:
    repo: acme/board
    state: open
    limit: 2
    believedOpen: [16133, 16130, 99999999]
  recorded_at: 2026-12-25T04:04:42.697336994Z
  id: 0
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 727
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr16133:pullRequest(number:16133){number state mergedAt} pr16130:pullRequest(number:16130){number state mergedAt} pr99999999:pullRequest(number:99999999){number state mergedAt}}}","variables":{"owner":"acme","name":"board","states":["OPEN"],"limit":2}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 1334
    body: '{"data":{"repository":{"pullRequests":{"nodes":[{"number":16141,"title":"Bump zerolog","url":"https://github.com/acme/board/pull/16141","createdAt":"2026-07-29T05:01:00Z","author":{"login":"update-agent"},"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":"REVIEW_REQUIRED","baseRefName":"main","headRefName":"topic-16141","headRefOid":"1b6cf08a2fa5fae2765348bed1ba4e0aea856ae2","mergeStateStatus":"BLOCKED","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[{"requestedReviewer":{"__typename":"User","login":"review-agent"}},{"requestedReviewer":{"__typename":"Team","combinedSlug":"acme/core"}}]}},{"number":16140,"title":"Show List<T> & 日本語 in card titles","url":"https://github.com/acme/board/pull/16140","createdAt":"2026-07-29T05:00:00Z","author":null,"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":null,"baseRefName":"main","headRefName":"topic-16140","headRefOid":"a38c299c7006a511d00ce79eb30e0280c3e76fdc","mergeStateStatus":"CLEAN","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[]}}]},"pr16133":{"number":16133,"state":"OPEN","mergedAt":null},"pr16130":{"number":16130,"state":"CLOSED","mergedAt":null},"pr99999999":null}},"errors":[{"type":"NOT_FOUND","path":["repository","pr99999999"],"message":"Could not resolve to a PullRequest with the number of 99999999."}]}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
      X-Github-Request-Id:
      - FAKE:0001
    status: 200 OK
    code: 200
    duration: 271.618µs
- call:
    repo: acme/board
    state: open
    limit: 2
    believedOpen: [16133, 16130, 99999999]
  recorded_at: 2026-12-25T04:04:43Z
  id: 1
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 727
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr16133:pullRequest(number:16133){number state mergedAt} pr16130:pullRequest(number:16130){number state mergedAt} pr99999999:pullRequest(number:99999999){number state mergedAt}}}","variables":{"owner":"acme","name":"board","states":["OPEN"],"limit":2}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 36
    body: '{"errors":[{"type":"RATE_LIMITED"}]}'
    headers:
      X-Ratelimit-Remaining:
      - "0"
      X-Ratelimit-Reset:
      - "1798171573"
    status: 200 OK
    code: 200
    duration: 1ms
- call:
    repo: acme/board
    state: open
    limit: 2
    believedOpen: [16133, 16130, 99999999]
  recorded_at: 2026-12-25T04:04:43Z
  id: 2
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 727
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr16133:pullRequest(number:16133){number state mergedAt} pr16130:pullRequest(number:16130){number state mergedAt} pr99999999:pullRequest(number:99999999){number state mergedAt}}}","variables":{"owner":"acme","name":"board","states":["OPEN"],"limit":2}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 34
    body: "<html>\r\nGateway Timeout\r\n</html>\r\n"
    headers: {}
    status: 504 Gateway Timeout
    code: 504
    duration: 10s
- call:
    repo: acme/board
    state: open
    limit: 2
    believedOpen: [16133, 16130, 99999999]
  recorded_at: 2026-12-25T04:04:43.704529369Z
  id: 3
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 727
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr16133:pullRequest(number:16133){number state mergedAt} pr16130:pullRequest(number:16130){number state mergedAt} pr99999999:pullRequest(number:99999999){number state mergedAt}}}","variables":{"owner":"acme","name":"board","states":["OPEN"],"limit":2}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 1354
    body: '{"data":{"repository":{"pullRequests":{"nodes":[{"number":16141,"title":"Bump zerolog","url":"https://github.com/acme/board/pull/16141","createdAt":"2026-07-29T05:01:00Z","author":{"login":"update-agent"},"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":"REVIEW_REQUIRED","baseRefName":"main","headRefName":"topic-16141","headRefOid":"1b6cf08a2fa5fae2765348bed1ba4e0aea856ae2","mergeStateStatus":"BLOCKED","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[{"requestedReviewer":{"__typename":"User","login":"review-agent"}},{"requestedReviewer":{"__typename":"Team","combinedSlug":"acme/core"}}]}},{"number":16140,"title":"Show List<T> & 日本語 in card titles","url":"https://github.com/acme/board/pull/16140","createdAt":"2026-07-29T05:00:00Z","author":null,"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":null,"baseRefName":"main","headRefName":"topic-16140","headRefOid":"a38c299c7006a511d00ce79eb30e0280c3e76fdc","mergeStateStatus":"CLEAN","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[]}}]},"pr16133":{"number":16133,"state":"MERGED","mergedAt":"2026-07-30T04:53:00Z"},"pr16130":{"number":16130,"state":"CLOSED","mergedAt":null},"pr99999999":null}},"errors":[{"type":"NOT_FOUND","path":["repository","pr99999999"],"message":"Could not resolve to a PullRequest with the number of 99999999."}]}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
      X-Github-Request-Id:
      - FAKE:0001
    status: 200 OK
    code: 200
    duration: 304.968µs
- call:
    repo: acme/board
    state: open
    limit: 2
    believedOpen: [16133, 16130, 99999999]
  recorded_at: 2026-12-25T04:04:44Z
  id: 4
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 727
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr16133:pullRequest(number:16133){number state mergedAt} pr16130:pullRequest(number:16130){number state mergedAt} pr99999999:pullRequest(number:99999999){number state mergedAt}}}","variables":{"owner":"acme","name":"board","states":["OPEN"],"limit":2}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 0
    body: ""
    headers: {}
    status: 503 Service Unavailable
    code: 503
    duration: 1ms
