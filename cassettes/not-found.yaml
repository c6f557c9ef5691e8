version: 2
stillopen: 1
origin: transcribed from a live answer of GitHub, with only its alias changed, beside a list recorded from the fake in github/githubtest
interactions:
- call:
    repo: acme/board
    state: open
    limit: 3
    believedOpen: [99999999]
  recorded_at: 2026-12-25T03:57:13.014632043Z
  id: 0
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 613
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr99999999:pullRequest(number:99999999){number state mergedAt}}}","variables":{"owner":"acme","name":"board","states":["OPEN"],"limit":3}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 1747
    body: '{"data":{"repository":{"pullRequests":{"nodes":[{"number":16141,"title":"Bump zerolog","url":"https://github.com/acme/board/pull/16141","createdAt":"2026-07-29T05:01:00Z","author":{"login":"update-agent"},"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":"REVIEW_REQUIRED","baseRefName":"main","headRefName":"topic-16141","headRefOid":"1b6cf08a2fa5fae2765348bed1ba4e0aea856ae2","mergeStateStatus":"BLOCKED","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[{"requestedReviewer":{"__typename":"User","login":"review-agent"}},{"requestedReviewer":{"__typename":"Team","combinedSlug":"acme/core"}}]}},{"number":16140,"title":"Show List<T> & 日本語 in card titles","url":"https://github.com/acme/board/pull/16140","createdAt":"2026-07-29T05:00:00Z","author":null,"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":null,"baseRefName":"main","headRefName":"topic-16140","headRefOid":"a38c299c7006a511d00ce79eb30e0280c3e76fdc","mergeStateStatus":"CLEAN","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[]}},{"number":16133,"title":"Add keyboard shortcuts for moving cards","url":"https://github.com/acme/board/pull/16133","createdAt":"2026-07-29T04:53:00Z","author":{"login":"builder-agent"},"state":"OPEN","isDraft":false,"mergedAt":null,"reviewDecision":"REVIEW_REQUIRED","baseRefName":"main","headRefName":"topic-16133","headRefOid":"012c82cb660989dbb8ba83d5277429ef7ea36338","mergeStateStatus":"BLOCKED","reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[{"requestedReviewer":{"__typename":"User","login":"review-agent"}}]}}]},"pr99999999":null}},"errors":[{"type":"NOT_FOUND","path":["repository","pr99999999"],"message":"Could not resolve to a PullRequest with the number of 99999999."}]}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
      X-Github-Request-Id:
      - FAKE:0001
    status: 200 OK
    code: 200
    duration: 267.351µs
