version: 2
stillopen: 1
origin: recorded from the fake in github/githubtest
interactions:
- call:
    repo: acme/no-such-repository
    state: open
    limit: 3
    believedOpen: [1]
  recorded_at: 2026-12-25T03:57:13.013405543Z
  id: 0
  request:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 612
    host: ""
    body: '{"query":"query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){repository(owner:$owner,name:$name){pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{number title url createdAt author{login} state isDraft mergedAt reviewDecision baseRefName headRefName headRefOid mergeStateStatus reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login} ...on Team{combinedSlug}}}}}} pr1:pullRequest(number:1){number state mergedAt}}}","variables":{"owner":"acme","name":"no-such-repository","states":["OPEN"],"limit":3}}'
    headers:
      Content-Type:
      - application/json
    url: https://github.invalid/graphql
    method: POST
  response:
    proto: HTTP/1.1
    proto_major: 1
    proto_minor: 1
    content_length: 169
    body: '{"data":{"repository":null},"errors":[{"type":"NOT_FOUND","path":["repository"],"message":"Could not resolve to a Repository with the name ''acme/no-such-repository''."}]}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
      X-Github-Request-Id:
      - FAKE:0001
    status: 200 OK
    code: 200
    duration: 174.582µs
