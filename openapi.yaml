openapi: 3.1.0
info:
  title: promptc
  version: 0.1.0
  description: Compiles the prompt for a chat backend's next model call. Errors are `application/problem+json` with a
    stable `code`. Every answer has an `X-Request-Id`, which is yours if you sent one.
  license:
    name: MIT
    identifier: MIT
paths:
  /healthz:
    get:
      operationId: getHealth
      summary: Is the process up?
      tags:
        - operations
      description: Depends on nothing else.
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
  /readyz:
    get:
      operationId: getReadiness
      summary: Can this replica compile?
      tags:
        - operations
      description: Stays green without Redis, and without Postgres for up to `PROMPTC_MAX_STALE_S`.
      security: []
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Readiness"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/compile:
    post:
      operationId: compile
      summary: Compile a prompt
      tags:
        - compile
      description: |-
        Renders the prompt, adds the app's blocks and counts the tokens.

        Needs the `compile` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CompileRequest"
      security:
        - key: []
      responses:
        "200":
          description: The final prompt.
          headers:
            X-Cache:
              schema:
                type: string
                enum:
                  - memory
                  - redis
                  - miss
              description: Where the app's blocks came from.
            X-Stale:
              schema:
                type: string
                enum:
                  - "true"
              description: Present while Postgres is out of reach.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CompileResult"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown_app`, `unknown_prompt`, `not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `template_syntax`, `foreign_syntax`, `invalid_workflow`, `unknown_tag`, `unknown_tool`,
            `unsafe_integer`, `ambiguous_syntax`, `missing_variable`, `not_a_list`, `over_budget`, `unknown_model`,
            `unsupported_setting`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lint:
    post:
      operationId: lint
      summary: Lint a prompt
      tags:
        - compile
      description: |-
        Takes a compile request, and reads all of its branches and phases. Answers 200 even where a compile would fail.

        Needs the `compile` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CompileRequest"
      security:
        - key: []
      responses:
        "200":
          description: The findings.
          headers:
            X-Stale:
              schema:
                type: string
                enum:
                  - "true"
              description: Present while Postgres is out of reach.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LintReport"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown_app`, `unknown_prompt`, `not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verify:
    post:
      operationId: verify
      summary: Check a model's reply
      tags:
        - compile
      description: |-
        Holds a reply against what a compile request asked for, and gives its parts.

        Needs the `compile` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VerifyRequest"
      security:
        - key: []
      responses:
        "200":
          description: The verdict.
          headers:
            X-Stale:
              schema:
                type: string
                enum:
                  - "true"
              description: Present while Postgres is out of reach.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VerifyReport"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown_app`, `unknown_prompt`, `not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `template_syntax`, `foreign_syntax`, `invalid_workflow`, `unknown_tag`, `unknown_tool`,
            `unsafe_integer`, `ambiguous_syntax`, `missing_variable`, `not_a_list`, `over_budget`, `unknown_model`,
            `unsupported_setting`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/site:
    get:
      operationId: getSite
      summary: Read the site
      tags:
        - site
      description: |-
        What this returns can be sent back with `PUT`.

        Needs the `viewer` role.
      security:
        - key: []
      responses:
        "200":
          description: The site.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Site"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: putSite
      summary: Write the site
      tags:
        - site
      description: |-
        Replaces the whole document. It is in force on every replica when this returns. No change makes no new version.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SiteBody"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: Replaced, or already the same.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Site"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `unknown_tag`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/site/versions:
    get:
      operationId: listSiteVersions
      summary: List the site's versions
      tags:
        - site
      description: |-
        Newest first. A deleted document keeps its versions.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
      security:
        - key: []
      responses:
        "200":
          description: A page of versions.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SitePage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/site/versions/{version}:
    get:
      operationId: getSiteVersion
      summary: Read a version of the site
      tags:
        - site
      description: |-
        Its `meta.labels` are those of the document now.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: path
          name: version
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The version.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Site"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/site/rollback:
    post:
      operationId: rollbackSite
      summary: Roll the site back
      tags:
        - site
      description: |-
        Writes an earlier version again as a new one. This also restores a deleted document.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VersionChoice"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The new version.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Site"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `unknown_tag`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags/{scope}/{tag}:
    get:
      operationId: getTag
      summary: Read the tag
      tags:
        - tag
      description: |-
        What this returns can be sent back with `PUT`.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The tag.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: putTag
      summary: Write the tag
      tags:
        - tag
      description: |-
        Replaces the whole document. It is in force on every replica when this returns. No change makes no new version.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TagBody"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: Replaced, or already the same.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        "201":
          description: Created.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `unsafe_integer`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteTag
      summary: Delete the tag
      tags:
        - tag
      description: |-
        Its versions stay, and a rollback restores it. Its labels must be removed first.

        Needs the `editor` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Deleted.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags/{scope}/{tag}/versions:
    get:
      operationId: listTagVersions
      summary: List the tag's versions
      tags:
        - tag
      description: |-
        Newest first. A deleted document keeps its versions.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of versions.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TagPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags/{scope}/{tag}/versions/{version}:
    get:
      operationId: getTagVersion
      summary: Read a version of the tag
      tags:
        - tag
      description: |-
        Its `meta.labels` are those of the document now.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: path
          name: version
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The version.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags/{scope}/{tag}/rollback:
    post:
      operationId: rollbackTag
      summary: Roll the tag back
      tags:
        - tag
      description: |-
        Writes an earlier version again as a new one. This also restores a deleted document.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VersionChoice"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The new version.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `unsafe_integer`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags:
    get:
      operationId: listTags
      summary: List tags
      tags:
        - tag
      description: |-
        Ordered by id.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
          in: query
          name: q
          required: false
          description: Keeps the items whose id, title or description holds this text, in any case. Space around it is ignored.
      security:
        - key: []
      responses:
        "200":
          description: A page of tags.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TagPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags/{scope}/{tag}/users:
    get:
      operationId: listTagUsers
      summary: List the tag's users
      tags:
        - tag
      description: |-
        The newest and labelled versions that enable it. It cannot be deleted while there are any.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of users.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DocumentUserPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps/{chatAppId}:
    get:
      operationId: getApp
      summary: Read the app
      tags:
        - app
      description: |-
        What this returns can be sent back with `PUT`.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The app.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/App"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: putApp
      summary: Write the app
      tags:
        - app
      description: |-
        Replaces the whole document. It is in force on every replica when this returns. No change makes no new version.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AppBody"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: Replaced, or already the same.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/App"
        "201":
          description: Created.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/App"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `unknown_tag`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteApp
      summary: Delete the app
      tags:
        - app
      description: |-
        Its versions stay, and a rollback restores it. Its labels must be removed first.

        Needs the `editor` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Deleted.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps/{chatAppId}/versions:
    get:
      operationId: listAppVersions
      summary: List the app's versions
      tags:
        - app
      description: |-
        Newest first. A deleted document keeps its versions.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of versions.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AppPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps/{chatAppId}/versions/{version}:
    get:
      operationId: getAppVersion
      summary: Read a version of the app
      tags:
        - app
      description: |-
        Its `meta.labels` are those of the document now.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: path
          name: version
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The version.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/App"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps/{chatAppId}/rollback:
    post:
      operationId: rollbackApp
      summary: Roll the app back
      tags:
        - app
      description: |-
        Writes an earlier version again as a new one. This also restores a deleted document.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VersionChoice"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The new version.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/App"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `unknown_tag`, `test_failed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps:
    get:
      operationId: listApps
      summary: List apps
      tags:
        - app
      description: |-
        Ordered by id.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
          in: query
          name: q
          required: false
          description: Keeps the items whose id, title or description holds this text, in any case. Space around it is ignored.
      security:
        - key: []
      responses:
        "200":
          description: A page of apps.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AppPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}:
    get:
      operationId: getPrompt
      summary: Read the prompt
      tags:
        - prompt
      description: |-
        What this returns can be sent back with `PUT`.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The prompt.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Prompt"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: putPrompt
      summary: Write the prompt
      tags:
        - prompt
      description: |-
        Replaces the whole document. It is in force on every replica when this returns. No change makes no new version.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PromptBody"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: Replaced, or already the same.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Prompt"
        "201":
          description: Created.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Prompt"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `template_syntax`, `foreign_syntax`, `invalid_workflow`, `unknown_tag`, `unknown_tool`,
            `unsafe_integer`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deletePrompt
      summary: Delete the prompt
      tags:
        - prompt
      description: |-
        Its versions stay, and a rollback restores it. Its labels must be removed first.

        Needs the `editor` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Deleted.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}/versions:
    get:
      operationId: listPromptVersions
      summary: List the prompt's versions
      tags:
        - prompt
      description: |-
        Newest first. A deleted document keeps its versions.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of versions.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PromptPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}/versions/{version}:
    get:
      operationId: getPromptVersion
      summary: Read a version of the prompt
      tags:
        - prompt
      description: |-
        Its `meta.labels` are those of the document now.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: path
          name: version
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The version.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Prompt"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}/rollback:
    post:
      operationId: rollbackPrompt
      summary: Roll the prompt back
      tags:
        - prompt
      description: |-
        Writes an earlier version again as a new one. This also restores a deleted document.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VersionChoice"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The new version.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Prompt"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `template_syntax`, `foreign_syntax`, `invalid_workflow`, `unknown_tag`, `unknown_tool`,
            `unsafe_integer`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts:
    get:
      operationId: listPrompts
      summary: List prompts
      tags:
        - prompt
      description: |-
        Ordered by id.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
          in: query
          name: q
          required: false
          description: Keeps the items whose id, title or description holds this text, in any case. Space around it is ignored.
      security:
        - key: []
      responses:
        "200":
          description: A page of prompts.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PromptPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}/users:
    get:
      operationId: listPromptUsers
      summary: List the prompt's users
      tags:
        - prompt
      description: |-
        The newest and labelled versions that include it. It cannot be deleted while there are any.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of users.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DocumentUserPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/site/labels/{label}:
    put:
      operationId: putSiteLabel
      summary: Move a label of the site
      tags:
        - site
      description: |-
        That is a new revision, and no new version. A rollout that the site is in ends.

        Needs the `admin` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LabelMove"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The label.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Label"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`, `broken_release`, `unknown_tag`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteSiteLabel
      summary: Remove a label of the site
      tags:
        - site
      description: |-
        A compile by this label then reads the newest version.

        Needs the `admin` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Removed.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tags/{scope}/{tag}/labels/{label}:
    put:
      operationId: putTagLabel
      summary: Move a label of the tag
      tags:
        - tag
      description: |-
        That is a new revision, and no new version. A rollout that the tag is in ends.

        Needs the `admin` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LabelMove"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The label.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Label"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`, `broken_release`, `unknown_tag`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteTagLabel
      summary: Remove a label of the tag
      tags:
        - tag
      description: |-
        A compile by this label then reads the newest version.

        Needs the `admin` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: scope
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
          in: path
          name: tag
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Removed.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps/{chatAppId}/labels/{label}:
    put:
      operationId: putAppLabel
      summary: Move a label of the app
      tags:
        - app
      description: |-
        That is a new revision, and no new version. A rollout that the app is in ends.

        Needs the `admin` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LabelMove"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The label.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Label"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`, `broken_release`, `unknown_tag`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteAppLabel
      summary: Remove a label of the app
      tags:
        - app
      description: |-
        A compile by this label then reads the newest version.

        Needs the `admin` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Removed.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}/labels/{label}:
    put:
      operationId: putLabel
      summary: Move a label of the prompt
      tags:
        - prompt
      description: >-
        That is a new revision, and no new version. A rollout that the prompt is in ends. Its stored partials must have
        the label already.


        Needs the `admin` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LabelMove"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The label.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Label"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`, `broken_release`, `unknown_tag`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteLabel
      summary: Remove a label of the prompt
      tags:
        - prompt
      description: >-
        A compile by this label then answers `unknown_prompt`. Refused while another labelled version includes this
        prompt.


        Needs the `admin` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "204":
          description: Removed.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/labels:
    get:
      operationId: listLabels
      summary: List labels
      tags:
        - config
      description: |-
        Those that a document has now, ordered by name.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
      security:
        - key: []
      responses:
        "200":
          description: A page of labels.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LabelPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/labels/{label}/documents:
    get:
      operationId: listStandings
      summary: List what is live at a label, and what is waiting
      tags:
        - config
      description: |-
        Prompts, then the site, tags and apps, each ordered by id.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
          in: query
          name: q
          required: false
          description: Keeps the items whose id, title or description holds this text, in any case. Space around it is ignored.
        - schema:
            $ref: "#/components/schemas/LabelState"
          in: query
          name: state
          required: false
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of documents.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StandingPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/labels/{label}/releases:
    get:
      operationId: listReleases
      summary: List a label's releases
      tags:
        - config
      description: |-
        Each write that moved or removed it, newest first.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: label
          required: true
      security:
        - key: []
      responses:
        "200":
          description: A page of releases.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PastReleasePage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/releases:
    post:
      operationId: release
      summary: Release documents
      tags:
        - config
      description: >-
        Moves one label on several documents, for all callers or a share of them, as one revision or not at all.
        Partials that lack the label come along.


        Needs the `admin` role, or `viewer` for a dry run.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Release"
      parameters:
        - schema:
            type: boolean
          in: query
          name: dryRun
          required: false
          description: Checks and reports, failed tests included, but writes nothing.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
      security:
        - key: []
      responses:
        "200":
          description: The moves, and their effect.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReleaseResult"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`test_failed`, `limit_exceeded`, `broken_release`, `unknown_tag`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/test:
    post:
      operationId: runTests
      summary: Run stored tests
      tags:
        - prompt
      description: |-
        Runs the `tests` of one prompt, or of all. Answers 200 even where they fail.

        Needs the `viewer` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TestRequest"
      security:
        - key: []
      responses:
        "200":
          description: The outcomes.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TestReport"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown_prompt`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/prompts/{name}/nodes/{node}:
    patch:
      operationId: patchNode
      summary: Change a node's parameters
      tags:
        - prompt
      description: |-
        Makes a new version of the prompt. Labels stay where they are.

        Needs the `editor` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NodePatch"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: name
          required: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\r\n]*$
          in: path
          name: node
          required: true
        - schema:
            type: string
          in: header
          name: if-match
          required: false
          description: The `ETag` that you read, which is `meta.version` in quotes.
        - schema:
            type: string
          in: header
          name: if-none-match
          required: false
          description: "`*` refuses the write if the document or label exists."
      security:
        - key: []
      responses:
        "200":
          description: The new version.
          headers:
            ETag:
              schema:
                type: string
              description: "`meta.version` in quotes. Send it as `If-Match` with a write."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Prompt"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`param_not_mutable`, `limit_exceeded`, `template_syntax`, `foreign_syntax`, `invalid_workflow`,
            `unknown_tag`, `unknown_tool`, `unsafe_integer`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/config:
    get:
      operationId: exportConfig
      summary: Export the configuration
      tags:
        - config
      description: >-
        The current documents, without `meta`, in the shape that `apply` takes. The answer is streamed, and breaks off
        if the database fails midway.


        Needs the `viewer` role.
      parameters:
        - schema:
            type: boolean
          in: query
          name: history
          required: false
          description: Adds every version and label, and for an admin the hashes of the keys.
      security:
        - key: []
      responses:
        "200":
          description: The configuration.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Bundle"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/config/apply:
    post:
      operationId: applyConfig
      summary: Apply a configuration
      tags:
        - config
      description: |-
        Writes all of it as one revision, or nothing. A `history` is restored into a new store.

        Needs the `editor` role, or `viewer` for a dry run.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Bundle"
      parameters:
        - schema:
            type: boolean
          in: query
          name: prune
          required: false
          description: Deletes the documents that a given list lacks.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: query
          name: label
          required: false
          description: Also releases every document of the body under this label. Needs the `admin` role.
        - schema:
            type: boolean
          in: query
          name: dryRun
          required: false
          description: Checks and reports, failed tests included, but writes nothing.
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: boolean
          in: query
          name: force
          required: false
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
        - schema:
            type: integer
            minimum: 1
            maximum: 2147483647
          in: query
          name: ifRevision
          required: false
          description: Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.
      security:
        - key: []
      responses:
        "200":
          description: The changes, and their effect.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ApplyResult"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`, `history_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "412":
          description: "`version_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`broken_release`, `test_failed`, `limit_exceeded`, `template_syntax`, `foreign_syntax`,
            `invalid_workflow`, `unknown_tag`, `unknown_tool`, `unsafe_integer`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/revision:
    get:
      operationId: getRevision
      summary: Read the revision
      tags:
        - config
      description: |-
        It counts the writes. It needs no query, so it is a cheap way to learn that something has changed.

        Needs the `viewer` role.
      security:
        - key: []
      responses:
        "200":
          description: The revision.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Revision"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/changes:
    get:
      operationId: listChanges
      summary: Read the audit log
      tags:
        - config
      description: |-
        Every change to a document, label or key, newest first.

        Needs the `viewer` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
        - schema:
            $ref: "#/components/schemas/Kind"
          in: query
          name: kind
          required: false
        - schema:
            type: string
            pattern: ^[\w.:/-]+$
          in: query
          name: id
          required: false
          description: As the entries have it. With `kind=label`, that of a document finds all of its labels.
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          in: query
          name: by
          required: false
          description: The name of a key.
      security:
        - key: []
      responses:
        "200":
          description: A page of changes.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AuditPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/feed:
    get:
      operationId: followConfig
      summary: Follow the configuration
      tags:
        - config
      description: >-
        What `promptc/client` keeps its copy with: the documents and labels, and prompts' older versions. It has only
        the fields that a compile reads.


        Needs the `compile` role.
      parameters:
        - schema:
            type: string
            pattern: ^[1-9]\d{0,8}\.[1-9]\d{0,8}\.[0-9a-f]{16}$
          in: query
          name: after
          required: false
          description: The last page's `cursor`. Without it, the feed starts from nothing.
        - schema:
            type: integer
            minimum: 0
            maximum: 60000
          in: query
          name: waitMs
          required: false
          description: How long to wait for a change if there is none yet.
      security:
        - key: []
      responses:
        "200":
          description: A page of changes.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FeedPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/keys:
    post:
      operationId: createKey
      summary: Make a key
      tags:
        - keys
      description: |-
        The secret is in this answer and nowhere else: only its hash is stored.

        Needs the `admin` role.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/KeyRequest"
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
      security:
        - key: []
      responses:
        "201":
          description: The new key.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedKey"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`in_use`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listKeys
      summary: List keys
      tags:
        - keys
      description: |-
        Ordered by id. The server's own admin key is not among them.

        Needs the `admin` role.
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: The most items in a page; 100 unless given. A page of large items ends sooner.
        - schema:
            type: string
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
      security:
        - key: []
      responses:
        "200":
          description: A page of keys.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/KeyPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/keys/{id}:
    delete:
      operationId: revokeKey
      summary: Revoke a key
      tags:
        - keys
      description: |-
        No replica accepts the key once this returns.

        Needs the `admin` role.
      parameters:
        - schema:
            type: string
            maxLength: 1000
          in: query
          name: note
          required: false
          description: Why the change is made. It is shown with its versions, and in the audit log.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: id
          required: true
      security:
        - key: []
      responses:
        "204":
          description: Revoked.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/me:
    get:
      operationId: getCaller
      summary: Identify the key
      tags:
        - keys
      description: |-
        The name, role and id of the key that made this call.

        Needs the `viewer` role.
      security:
        - key: []
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Caller"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /metrics:
    get:
      operationId: getMetrics
      summary: Read the metrics
      tags:
        - operations
      description: |-
        This replica's, for Prometheus.

        Needs the `viewer` role.
      security:
        - key: []
      responses:
        "200":
          description: The metrics.
          content:
            text/plain:
              schema:
                type: string
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/apps/{chatAppId}/compile:
    post:
      operationId: compileText
      summary: Compile plain text
      tags:
        - compile
      description: |-
        For curl: the body is the prompt, in `text` syntax. Headers hold the rest of the answer.

        Needs the `compile` role.
      requestBody:
        required: true
        content:
          text/plain:
            schema:
              type: string
              maxLength: 1048576
            example: You are a helpful assistant.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: query
          name: label
          required: false
          description: Reads each document at this label. A site, app or tag that lacks it is read at its newest.
        - schema:
            type: string
            maxLength: 1024
          in: query
          name: rolloutKey
          required: false
          description: Such as a user's id. It decides on which side of a rollout this falls.
        - schema:
            type: string
            enum:
              - text
          in: query
          name: syntax
          required: false
          description: Passes a body that looks like a template, and warns of nothing in it.
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          in: path
          name: chatAppId
          required: true
      security:
        - key: []
      responses:
        "200":
          description: The final prompt.
          headers:
            X-Tokens:
              schema:
                type: integer
              description: The count for the answer, in `o200k_base`.
            X-Revision:
              schema:
                type: integer
              description: The configuration used.
            X-Rollout:
              schema:
                type: string
                enum:
                  - candidate
                  - stable
              description: The side, if a rollout was met.
            X-Warnings:
              schema:
                type: string
              description: The codes of the warnings, joined by ", ". Absent if there are none.
            X-Cache:
              schema:
                type: string
                enum:
                  - memory
                  - redis
                  - miss
              description: Where the app's blocks came from.
            X-Stale:
              schema:
                type: string
                enum:
                  - "true"
              description: Present while Postgres is out of reach.
          content:
            text/plain:
              schema:
                type: string
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: Always `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown_app`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too_large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported_media_type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`limit_exceeded`, `ambiguous_syntax`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
servers:
  - url: /
tags:
  - name: compile
    description: Make and check prompts.
  - name: site
    description: The layer that every app starts from.
  - name: tag
    description: UI elements that the model may write.
  - name: app
    description: Chat apps and their features.
  - name: prompt
    description: Stored prompts and their labels.
  - name: config
    description: The whole configuration, and its history.
  - name: keys
    description: Who may call.
  - name: operations
    description: Probes and metrics.
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
  schemas:
    AiSdkRequest:
      type: object
      properties:
        system:
          type: array
          items:
            $ref: "#/components/schemas/AiSdkSystemMessage"
        messages:
          type: array
          items:
            type: object
            additionalProperties: true
      required:
        - messages
      additionalProperties: true
      description: Arguments for the AI SDK's `generateText`.
    AiSdkSystemMessage:
      type: object
      properties:
        role:
          type: string
          const: system
        content:
          type: string
        providerOptions:
          type: object
          additionalProperties: true
      required:
        - role
        - content
      description: A message of system text.
    AnthropicRequest:
      type: object
      properties:
        system:
          type: array
          items:
            $ref: "#/components/schemas/AnthropicSystemBlock"
        messages:
          type: array
          items:
            type: object
            additionalProperties: true
      required:
        - messages
      additionalProperties: true
      description: A Messages body.
    AnthropicSystemBlock:
      type: object
      properties:
        type:
          type: string
          const: text
        text:
          type: string
        cache_control:
          type: object
          properties:
            type:
              type: string
              const: ephemeral
            ttl:
              type: string
              const: 1h
          required:
            - type
      required:
        - type
        - text
      description: A block of system text.
    App:
      type: object
      properties:
        chatAppId:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        title:
          description: A name for people.
          type: string
        features:
          $ref: "#/components/schemas/Features"
        meta:
          $ref: "#/components/schemas/Meta"
      required:
        - chatAppId
        - meta
      description: A stored chat app.
    AppBody:
      type: object
      properties:
        chatAppId:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        title:
          description: A name for people.
          type: string
        features:
          $ref: "#/components/schemas/Features"
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      additionalProperties: false
      description: A chat app. Its id, if given, must match the path.
      examples:
        - title: Support
          features:
            tags:
              tagsEnabled:
                - scope: builtin
                  tag: chart
    AppPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/App"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    ApplyResult:
      type: object
      properties:
        changes:
          type: array
          items:
            type: object
            properties:
              kind:
                $ref: "#/components/schemas/Kind"
              id:
                type: string
                description: A tag's is `scope/tag`, and the site's `site`. A label's is `prompt/label` on a prompt, and else
                  `kind:id/label`.
              action:
                type: string
                enum:
                  - create
                  - update
                  - delete
            required:
              - kind
              - id
              - action
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The store's revision after the call; a dry run leaves it as it was.
        moves:
          type: array
          items:
            $ref: "#/components/schemas/Move"
        percentBefore:
          description: "If the documents were in a rollout: its share until now."
          type: integer
          minimum: 1
          maximum: 99
        impact:
          type: array
          items:
            $ref: "#/components/schemas/Impact"
        liveAt:
          type: array
          items:
            type: string
          description: The labels whose callers get other text.
        tests:
          type: array
          items:
            $ref: "#/components/schemas/TestResult"
          description: Those that the write affects.
        newVariables:
          type: array
          items:
            type: string
          description: The names that a caller must now send, and did not have to.
        impactOmitted:
          description: The changes are written, but `impact`, `liveAt` and `newVariables` were too much work.
          type: boolean
          const: true
      required:
        - changes
        - revision
        - moves
        - impact
        - liveAt
        - tests
        - newVariables
      description: What an apply changed, or would change.
    AuditEntry:
      type: object
      properties:
        revision:
          type: integer
          minimum: 1
          maximum: 2147483647
        kind:
          $ref: "#/components/schemas/Kind"
        id:
          type: string
          description: A tag's is `scope/tag`, and the site's `site`. A label's is `prompt/label` on a prompt, and else
            `kind:id/label`.
        action:
          type: string
          enum:
            - create
            - update
            - delete
        version:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The version that was written, or the last one before a deletion. A label's counts its moves.
        at:
          type: string
          format: date-time
        by:
          type: string
          minLength: 1
          maxLength: 128
          description: The name of the key that made the change.
        keyId:
          description: That key's id. The server's own admin key has none.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        restoredFrom:
          description: "For a rollback, also of a deleted document: the version that it restored."
          type: integer
          minimum: 1
          maximum: 2147483647
        note:
          type: string
          maxLength: 1000
          description: Why the change is made. It is shown with its versions, and in the audit log.
        forced:
          description: Written with `force`, although tests failed.
          type: boolean
          const: true
        label:
          description: "For a label: its name, its document and the move."
          $ref: "#/components/schemas/AuditedLabel"
        promptVersion:
          description: "For a prompt's label: the same as `label.version`."
          type: integer
          minimum: 1
          maximum: 2147483647
        name:
          description: "For a key: its name."
          type: string
        role:
          $ref: "#/components/schemas/Role"
      required:
        - revision
        - kind
        - id
        - action
        - version
        - at
        - by
      description: One change. The changes of one write share a revision.
    AuditPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/AuditEntry"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    AuditedLabel:
      type: object
      properties:
        name:
          type: string
        kind:
          $ref: "#/components/schemas/DocumentKind"
        id:
          type: string
          description: A tag's is `scope/tag`, and the site's `site`.
        version:
          description: Where it points afterwards.
          type: integer
          minimum: 1
          maximum: 2147483647
        rollout:
          $ref: "#/components/schemas/Candidate"
      required:
        - name
        - kind
        - id
      description: A label, as a change left it.
    BedrockCachePoint:
      type: object
      properties:
        cachePoint:
          type: object
          properties:
            type:
              type: string
              const: default
            ttl:
              type: string
              const: 1h
          required:
            - type
      required:
        - cachePoint
      description: A cache mark.
    BedrockRequest:
      type: object
      properties:
        system:
          type: array
          items:
            anyOf:
              - $ref: "#/components/schemas/BedrockText"
              - $ref: "#/components/schemas/BedrockCachePoint"
        messages:
          type: array
          items:
            type: object
            additionalProperties: true
      required:
        - messages
      additionalProperties: true
      description: A Converse body.
    BedrockText:
      type: object
      properties:
        text:
          type: string
      required:
        - text
      description: A block of system text.
    BranchNode:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        type:
          type: string
          const: branch
        when:
          $ref: "#/components/schemas/Condition"
        thenExit:
          description: The next node. Empty or absent ends the workflow.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        elseExit:
          description: The next node. Empty or absent ends the workflow.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
      required:
        - name
        - type
      additionalProperties: false
      description: Takes an exit by a condition.
    Bundle:
      type: object
      properties:
        $schema:
          description: Ignored; points an editor at the JSON Schema.
          type: string
        site:
          $ref: "#/components/schemas/SiteBody"
        tags:
          type: array
          items:
            $ref: "#/components/schemas/BundleTag"
        apps:
          type: array
          items:
            $ref: "#/components/schemas/BundleApp"
        prompts:
          type: array
          items:
            $ref: "#/components/schemas/BundlePrompt"
        history:
          description: Every version, label and key, oldest first.
          type: array
          items:
            $ref: "#/components/schemas/HistoryEntry"
      additionalProperties: false
      description: A store's configuration, or any part of it.
      examples:
        - tags:
            - scope: shop
              tag: order
              llmInstructionsMd: Show an order as `<order>ID</order>`.
    BundleApp:
      type: object
      properties:
        chatAppId:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        title:
          description: A name for people.
          type: string
        features:
          $ref: "#/components/schemas/Features"
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      required:
        - chatAppId
      additionalProperties: false
      description: A chat app in a bundle.
    BundlePrompt:
      type: object
      properties:
        name:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        description:
          description: A note for people.
          type: string
        prompt:
          type: string
          maxLength: 1048576
          description: The raw prompt.
        syntax:
          type: string
          enum:
            - text
            - template
            - python
          description: "`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. Left out,
            it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`, `workflow`,
            `chat`, `turn` or `promptRef`."
        defaults:
          type: object
          additionalProperties: true
          description: Values for the names that `state` lacks.
        onMissing:
          type: string
          enum:
            - error
            - keep
            - empty
          description: What a `{{name}}` or partial without a value does; `error` unless given.
        singleBraces:
          type: boolean
          description: False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.
        templateKeys:
          type: array
          items:
            type: string
          description: State keys whose text is itself a template; `["_instructions_override"]` unless given.
        guidanceTools:
          type: array
          items:
            type: string
          description: Tools whose `_system_message` is lifted into the prompt; `*` for all.
        partials:
          type: object
          propertyNames:
            type: string
            maxLength: 256
          additionalProperties:
            type: string
            maxLength: 1048576
          description: Templates for `{{> name}}`.
        phases:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/Phase"
          description: Changes to the instruction, by state.
        workflow:
          $ref: "#/components/schemas/Workflow"
        maxTokens:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.
        chat:
          maxItems: 1000
          type: array
          items:
            anyOf:
              - $ref: "#/components/schemas/ChatMessage"
              - $ref: "#/components/schemas/HistoryMark"
          description: Messages after the prompt, such as examples. The history goes at its mark, or else last.
        turn:
          anyOf:
            - type: string
            - $ref: "#/components/schemas/PlacedTurn"
          description: A template for text beside the user's message. It is the place for live data.
        format:
          description: The shape of `messages` and of `request`; `openai` unless given.
          $ref: "#/components/schemas/Format"
        model:
          type: string
          pattern: ^\S{1,2048}$
          description: The provider's model id. With it, `request` is the whole call, counted and marked.
        cacheBreakpoint:
          type: boolean
          description: Whether to set marks for the provider's cache. With `model`, true unless given.
        tools:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/Tool"
          description: The functions that the model may call.
        outputSchema:
          type: object
          additionalProperties: true
          description: A JSON Schema for the reply.
        settings:
          $ref: "#/components/schemas/Settings"
        providerOptions:
          $ref: "#/components/schemas/ProviderOptions"
        cacheTtl:
          type: string
          enum:
            - 5m
            - 1h
          description: How long cache marks last, where the provider has the choice; `5m` unless given.
        maxInputTokens:
          anyOf:
            - type: integer
            - type: string
              const: auto
          description: Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window.
        tests:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/PromptTest"
          description: They run whenever a write changes what a label serves.
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      required:
        - name
      additionalProperties: false
      description: A prompt in a bundle.
    BundleTag:
      type: object
      properties:
        scope:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        tag:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        llmInstructionsMd:
          description: Markdown that teaches the model the tag.
          type: string
          maxLength: 1048576
        tagTitle:
          description: The heading of its entry; the tag unless given.
          type: string
          pattern: ^[^\r\n]*$
        shortTagEx:
          description: Shown in the built-in example line; `<tag></tag>` unless given.
          type: string
        usageMode:
          description: "`global`: on for every app that does not disable it."
          type: string
          enum:
            - chat-app
            - global
        disabled:
          description: True keeps it out of every prompt.
          type: boolean
        canBeGeneratedByLlm:
          description: False keeps it out of every prompt.
          type: boolean
        priority:
          type: number
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
        contentSchema:
          description: A JSON Schema (2020-12) that `/v1/verify` holds the tag's content against.
          anyOf:
            - type: object
              additionalProperties: true
            - type: boolean
        status:
          description: "As in Pika: any but `enabled` keeps it out of every prompt."
          type: string
        chatAppId:
          description: "As in Pika: `chat-app-global` makes it global. No other has an effect."
          type: string
        description:
          description: Stored and returned, with no effect.
          type: string
        widget:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        renderingContexts:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        componentAgentInstructionsMd:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        intentRouterCommands:
          description: Stored and returned, with no effect.
          type: array
          items:
            type: object
            additionalProperties: true
        isMock:
          description: Stored and returned, with no effect.
          type: boolean
        canBeGeneratedByTool:
          description: Stored and returned, with no effect.
          type: boolean
        dontCacheThis:
          description: Stored and returned, with no effect.
          type: boolean
        legacyTagName:
          description: Stored and returned, with no effect.
          type: string
        createdBy:
          description: Stored and returned, with no effect.
          type: string
        lastUpdatedBy:
          description: Stored and returned, with no effect.
          type: string
        createDate:
          description: Stored and returned, with no effect.
          type: string
        lastUpdate:
          description: Stored and returned, with no effect.
          type: string
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      required:
        - scope
        - tag
      additionalProperties: false
      description: A tag in a bundle.
    CacheMark:
      type: object
      properties:
        reason:
          type: string
          enum:
            - stableSystem
            - aheadOfChange
            - endOfHistory
            - previousTurn
            - examples
        path:
          type: array
          items:
            anyOf:
              - type: string
              - type: integer
          description: The field of `request`, and the index in it.
        block:
          description: The index of the marked block in that message, leaving out promptc's marks.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        ttl:
          description: Where the provider has the choice.
          type: string
          enum:
            - 5m
            - 1h
        tokens:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: An estimate of the input up to the mark.
      required:
        - reason
        - path
        - tokens
      description: A cache mark that promptc set.
    Caller:
      type: object
      properties:
        name:
          type: string
        role:
          $ref: "#/components/schemas/Role"
        keyId:
          description: The server's own admin key has none.
          type: string
      required:
        - name
        - role
      description: Whom a key stands for.
    Candidate:
      type: object
      properties:
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        percent:
          type: integer
          minimum: 1
          maximum: 99
          description: The share of `rolloutKey`s that get the candidate.
      required:
        - version
        - percent
      description: A version in mid-rollout.
    ChatMessage:
      type: object
      properties:
        role:
          $ref: "#/components/schemas/ChatRole"
        content:
          type: string
          maxLength: 1048576
          description: A template.
      required:
        - role
        - content
      additionalProperties: false
      description: A message by the prompt's author, such as one side of an example.
    ChatRole:
      type: string
      enum:
        - user
        - assistant
        - system
      description: Who says a message.
    CompileRequest:
      type: object
      properties:
        chatAppId:
          type:
            - string
            - "null"
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          description: The chat app. Without it, the site is the only stored layer.
        features:
          anyOf:
            - $ref: "#/components/schemas/Features"
            - type: "null"
        label:
          type:
            - string
            - "null"
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          description: Reads each document at this label. A site, app or tag that lacks it is read at its newest.
        rolloutKey:
          type:
            - string
            - "null"
          maxLength: 1024
          description: Such as a user's id. It decides on which side of a rollout this falls.
        prompt:
          type:
            - string
            - "null"
          maxLength: 1048576
          description: The raw prompt.
        syntax:
          anyOf:
            - type: string
              enum:
                - text
                - template
                - python
              description: "`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. Left out,
                it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`,
                `workflow`, `chat`, `turn` or `promptRef`."
            - type: "null"
        defaults:
          type:
            - object
            - "null"
          additionalProperties: true
          description: Values for the names that `state` lacks.
        onMissing:
          anyOf:
            - type: string
              enum:
                - error
                - keep
                - empty
              description: What a `{{name}}` or partial without a value does; `error` unless given.
            - type: "null"
        singleBraces:
          type:
            - boolean
            - "null"
          description: False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.
        templateKeys:
          type:
            - array
            - "null"
          items:
            type: string
          description: State keys whose text is itself a template; `["_instructions_override"]` unless given.
        guidanceTools:
          type:
            - array
            - "null"
          items:
            type: string
          description: Tools whose `_system_message` is lifted into the prompt; `*` for all.
        partials:
          type:
            - object
            - "null"
          propertyNames:
            type: string
            maxLength: 256
          additionalProperties:
            type: string
            maxLength: 1048576
          description: Templates for `{{> name}}`.
        phases:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/Phase"
          description: Changes to the instruction, by state.
        workflow:
          anyOf:
            - $ref: "#/components/schemas/Workflow"
            - type: "null"
        maxTokens:
          type:
            - integer
            - "null"
          minimum: 0
          maximum: 9007199254740991
          description: Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.
        chat:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            anyOf:
              - $ref: "#/components/schemas/ChatMessage"
              - $ref: "#/components/schemas/HistoryMark"
          description: Messages after the prompt, such as examples. The history goes at its mark, or else last.
        turn:
          anyOf:
            - type: string
            - $ref: "#/components/schemas/PlacedTurn"
            - type: "null"
          description: A template for text beside the user's message. It is the place for live data.
        format:
          anyOf:
            - description: The shape of `messages` and of `request`; `openai` unless given.
              $ref: "#/components/schemas/Format"
            - type: "null"
        model:
          type:
            - string
            - "null"
          pattern: ^\S{1,2048}$
          description: The provider's model id. With it, `request` is the whole call, counted and marked.
        cacheBreakpoint:
          type:
            - boolean
            - "null"
          description: Whether to set marks for the provider's cache. With `model`, true unless given.
        tools:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/Tool"
          description: The functions that the model may call.
        outputSchema:
          type:
            - object
            - "null"
          additionalProperties: true
          description: A JSON Schema for the reply.
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        providerOptions:
          anyOf:
            - $ref: "#/components/schemas/ProviderOptions"
            - type: "null"
        cacheTtl:
          anyOf:
            - type: string
              enum:
                - 5m
                - 1h
              description: How long cache marks last, where the provider has the choice; `5m` unless given.
            - type: "null"
        maxInputTokens:
          anyOf:
            - type: integer
            - type: string
              const: auto
            - type: "null"
          description: Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window.
        promptRef:
          anyOf:
            - $ref: "#/components/schemas/PromptRef"
            - type: "null"
        state:
          type:
            - object
            - "null"
          additionalProperties: true
          description: The values that templates and conditions read.
        instructions:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/Instruction"
          description: Slots for this compile.
        locale:
          type:
            - string
            - "null"
          maxLength: 64
          description: Chooses localized text, as in `de-AT`.
        messages:
          type:
            - array
            - "null"
          items:
            type: object
            additionalProperties: true
          description: The history, in the provider's own shape. Adds `request` to the answer.
        encoding:
          anyOf:
            - type: string
              enum:
                - o200k_base
                - cl100k_base
              description: The tokenizer; `o200k_base` unless given.
            - type: "null"
        explain:
          type:
            - boolean
            - "null"
          description: Adds `explain` to the answer.
        revision:
          type:
            - integer
            - "null"
          minimum: 0
          maximum: 9007199254740991
          description: Uses the configuration as it was at this revision. Needs the `viewer` role.
      additionalProperties: false
      description: A raw prompt, and what to compile it with. Null means "not given".
      examples:
        - chatAppId: demo
          prompt: |-
            You help {{name}}.

            {{prompt-assistance}}
          state:
            name: a customer
    CompileResult:
      type: object
      properties:
        prompt:
          type: string
        tokens:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The exact count for `prompt`.
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The configuration used. Send it as `revision` to make this prompt again.
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
        promptVersion:
          description: "With `promptRef`: the version used."
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        rollout:
          description: "If a document that was read is in mid-rollout: the side that this request is on."
          type: string
          enum:
            - candidate
            - stable
        phases:
          description: "With `phases`: the ones applied, in order."
          type: array
          items:
            type: string
        turn:
          $ref: "#/components/schemas/RenderedTurn"
        model:
          description: As resolved, since a stored prompt may have chosen it.
          type: string
        format:
          $ref: "#/components/schemas/Format"
        request:
          type: object
          additionalProperties: true
          description: The HTTP body for the provider in `format`, as `ProviderRequest` describes it. Pass it on as it is.
        headers:
          description: HTTP headers that the call needs, if any.
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
        tools:
          description: For `ai-sdk`, whose `request` only names them.
          type: array
          items:
            $ref: "#/components/schemas/Tool"
        outputSchema:
          description: For `ai-sdk`, whose `request` cannot hold it.
          type: object
          additionalProperties: true
        inputTokens:
          $ref: "#/components/schemas/InputTokens"
        droppedMessages:
          description: "With `model`: how many of `messages` were left out."
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        dropped:
          description: "With `maxTokens` or `maxInputTokens`: what was left out, in order."
          type: array
          items:
            $ref: "#/components/schemas/Dropped"
        explain:
          $ref: "#/components/schemas/Explanation"
        stale:
          description: Postgres, or for a client the service, is out of reach. The configuration may be out of date.
          type: boolean
          const: true
      required:
        - prompt
        - tokens
        - revision
        - warnings
      description: The final prompt.
      examples:
        - prompt: Hello, world!
          tokens: 4
          revision: 17
          warnings: []
    Condition:
      anyOf:
        - type: object
          propertyNames:
            type: string
          additionalProperties:
            $ref: "#/components/schemas/Test"
        - type: array
          items:
            type: object
            propertyNames:
              type: string
            additionalProperties:
              $ref: "#/components/schemas/Test"
      description: Maps dotted names to tests that must all hold. An array of such maps holds if any does.
      examples:
        - verified: true
          cart.total:
            gt: 100
    DocumentKind:
      type: string
      enum:
        - site
        - tag
        - app
        - prompt
      description: A kind of document.
    DocumentUser:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/DocumentKind"
        id:
          type: string
          description: A tag's is `scope/tag`, and the site's `site`.
        label:
          description: Absent for its newest version.
          type: string
      required:
        - kind
        - id
      description: A document that enables a tag, or includes a prompt.
    DocumentUserPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/DocumentUser"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    Dropped:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/PieceKind"
        name:
          type: string
      required:
        - kind
        - name
      description: A piece that a limit on tokens left out.
    Explanation:
      type: object
      properties:
        segments:
          type: array
          items:
            type: object
            properties:
              text:
                type: string
              tokens:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
                description: Of this text alone.
              source:
                $ref: "#/components/schemas/Source"
            required:
              - text
              - tokens
              - source
          description: They join to `prompt`.
        messages:
          description: The `chat` entries and the turn text, if there are any.
          type: array
          items:
            type: object
            properties:
              kind:
                $ref: "#/components/schemas/MessageKind"
              role:
                $ref: "#/components/schemas/ChatRole"
              segments:
                type: array
                items:
                  type: object
                  properties:
                    text:
                      type: string
                    tokens:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                      description: Of this text alone.
                    source:
                      $ref: "#/components/schemas/Source"
                  required:
                    - text
                    - tokens
                    - source
            required:
              - kind
              - role
              - segments
        features:
          type: object
          propertyNames:
            type: string
            enum:
              - includeOutputFormattingRequirements
              - includeInstructionsForTags
              - completeExampleInstructionLine
              - jsonOnlyImperativeInstructionLine
          additionalProperties:
            $ref: "#/components/schemas/SwitchState"
          required:
            - includeOutputFormattingRequirements
            - includeInstructionsForTags
            - completeExampleInstructionLine
            - jsonOnlyImperativeInstructionLine
        tags:
          type: array
          items:
            $ref: "#/components/schemas/TagDecision"
          description: Every tag that is listed or global.
        phases:
          type: array
          items:
            $ref: "#/components/schemas/PhaseDecision"
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/NodeRun"
          description: In the order run.
        slots:
          description: The request's instructions and those of the nodes that ran, if there are any.
          type: array
          items:
            $ref: "#/components/schemas/SlotDecision"
        cache:
          type: object
          properties:
            stableTokens:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: The prefix that a provider can cache.
            brokenBy:
              description: The value or slot that ends it.
              type: string
            marks:
              description: "With `model`: in the order of the call."
              type: array
              items:
                $ref: "#/components/schemas/CacheMark"
          required:
            - stableTokens
        price:
          $ref: "#/components/schemas/InputPrice"
        fit:
          $ref: "#/components/schemas/Fit"
      required:
        - segments
        - features
        - tags
        - phases
        - nodes
        - cache
      description: Why each piece is in the prompt, or is not.
    Features:
      type: object
      properties:
        agentInstructionAssistance:
          $ref: "#/components/schemas/InstructionAssistance"
        tags:
          $ref: "#/components/schemas/TagSettings"
      additionalProperties: false
      description: "One layer of configuration: a chat app's or a request's."
    FeedChange:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/FeedKind"
        id:
          type: string
        action:
          type: string
          enum:
            - create
            - update
            - delete
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        body:
          description: The fields that a compile reads. A deletion has none.
          type: object
          additionalProperties: true
        target:
          $ref: "#/components/schemas/FeedVersion"
        candidate:
          $ref: "#/components/schemas/FeedVersion"
      required:
        - kind
        - id
        - action
        - version
        - revision
      description: A version of a document or a label, or its deletion.
    FeedKind:
      type: string
      enum:
        - site
        - tag
        - app
        - prompt
        - label
      description: What a change in the feed is of.
    FeedPage:
      type: object
      properties:
        release:
          type: string
          description: The service's version.
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: That of the configuration, once no more pages follow.
        cursor:
          type: string
        reset:
          type: boolean
          description: "It starts from nothing: `after` was left out, or is from another history."
        more:
          type: boolean
          description: The pages so far are no whole configuration. Ask for the next before you use them.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/FeedChange"
          description: Oldest first.
      required:
        - release
        - revision
        - cursor
        - reset
        - more
        - changes
      description: What has changed since a cursor.
    FeedVersion:
      type: object
      properties:
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        body:
          type: object
          additionalProperties: true
      required:
        - version
        - revision
        - body
      description: The version of a document that a label points to.
    FieldError:
      type: object
      properties:
        path:
          type: string
        message:
          type: string
      required:
        - path
        - message
      description: One fault in the shape of a request.
    Finding:
      type: object
      properties:
        code:
          type: string
          description: The rule, or the code of the error that a compile would give.
        severity:
          type: string
          enum:
            - error
            - warning
            - info
          description: An `error` fails a compile.
        message:
          type: string
          description: What is wrong and how to mend it.
        line:
          description: From 1, within the text that `source` or `field` names.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        column:
          description: From 1, in UTF-16 code units.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        source:
          $ref: "#/components/schemas/TemplateOrigin"
        field:
          description: The keys and indexes that lead to the field of the request or stored prompt, or else of `tag`.
          type: array
          items:
            anyOf:
              - type: string
              - type: integer
        tag:
          description: The tag that the finding is in, as `scope/tag`.
          type: string
      required:
        - code
        - severity
        - message
      description: One thing that lint found.
    Fit:
      type: object
      properties:
        window:
          description: The model's, if promptc knows it.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        limit:
          description: "`maxInputTokens`, with `auto` worked out."
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        droppedTokens:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: What the messages that were left out would have counted.
      required:
        - droppedTokens
      description: The room that a call with `model` has.
    Format:
      type: string
      enum:
        - openai
        - responses
        - anthropic
        - bedrock
        - gemini
        - ai-sdk
      description: A provider's shape for messages.
    GeminiRequest:
      type: object
      properties:
        systemInstruction:
          type: object
          properties:
            parts:
              type: array
              items:
                type: object
                properties:
                  text:
                    type: string
                required:
                  - text
          required:
            - parts
        contents:
          type: array
          items:
            type: object
            additionalProperties: true
      required:
        - contents
      additionalProperties: true
      description: A generateContent body.
    GenerateNode:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        type:
          type: string
          const: generate
        template:
          $ref: "#/components/schemas/LocalizedText"
        placement:
          $ref: "#/components/schemas/Placement"
        defaultExit:
          description: Must be empty.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
      required:
        - name
        - type
      additionalProperties: false
      description: "Stands for the model call: renders the turn text and ends the workflow."
    Health:
      type: object
      properties:
        status:
          type: string
          const: ok
      required:
        - status
      description: The process is up.
    HistoryEntry:
      type: object
      properties:
        revision:
          type: integer
          minimum: 1
          maximum: 2147483647
        kind:
          $ref: "#/components/schemas/Kind"
        id:
          type: string
          description: A tag's is `scope/tag`, and the site's `site`. A label's is `prompt/label` on a prompt, and else
            `kind:id/label`.
        action:
          type: string
          enum:
            - create
            - update
            - delete
        version:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The version that was written, or the last one before a deletion. A label's counts its moves.
        at:
          type: string
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
          description: A time in UTC. Send it back as it came.
        by:
          type: string
          minLength: 1
          maxLength: 128
          description: The name of the key that made the change.
        keyId:
          description: That key's id. The server's own admin key has none.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        restoredFrom:
          description: "For a rollback, also of a deleted document: the version that it restored."
          type: integer
          minimum: 1
          maximum: 2147483647
        note:
          type: string
          maxLength: 1000
          description: Why the change is made. It is shown with its versions, and in the audit log.
        forced:
          description: Written with `force`, although tests failed.
          type: boolean
          const: true
        body:
          type:
            - object
            - "null"
          additionalProperties: true
          description: Null for a deletion, and for keys in a viewer's export.
      required:
        - revision
        - kind
        - id
        - action
        - version
        - at
        - by
        - body
      additionalProperties: false
      description: One change, with what it wrote.
    HistoryMark:
      type: object
      properties:
        history:
          type: boolean
          const: true
      required:
        - history
      additionalProperties: false
      description: Stands for `messages`.
    Impact:
      type: object
      properties:
        chatAppId:
          description: The app whose blocks change.
          type: string
        prompt:
          description: Or the stored prompt that changes through a partial or a tag.
          type: string
        label:
          description: The label at which it does.
          type: string
        tokensBefore:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        tokensAfter:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        diff:
          type: string
          description: A unified diff.
        diffOmitted:
          description: "`diff` is empty, because those before it fill 32 MiB."
          type: boolean
          const: true
      required:
        - tokensBefore
        - tokensAfter
        - diff
      description: How one app's blocks, or one prompt's text, change.
    InputPrice:
      type: object
      properties:
        withoutCache:
          type: number
        withCache:
          type: number
          description: Once the provider has cached all that it can of this call.
        firstCall:
          type: number
          description: While nothing is cached yet, with the charge for writing to the cache.
      required:
        - withoutCache
        - withCache
        - firstCall
      description: The input's list price, in US dollars.
    InputTokens:
      type: object
      properties:
        total:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        prompt:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The prompt and the output schema.
        tools:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The tools, with what the provider adds to teach their use.
        messages:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The history that is sent, `chat` and turn text.
      required:
        - total
        - prompt
        - tools
        - messages
      description: An estimate of what the provider will report as input.
    Instruction:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        text:
          type: string
          maxLength: 1048576
        priority:
          type: number
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
      required:
        - name
        - text
      additionalProperties: false
      description: A named slot of static text, which a template reads as `{{slot.<name>}}`.
    InstructionAssistance:
      type: object
      properties:
        featureId:
          description: Stored and returned, with no effect.
          type: string
        enabled:
          description: Required unless `inherit` is true.
          type: boolean
        inherit:
          description: Takes what this layer leaves out from the layers below.
          type: boolean
        includeOutputFormattingRequirements:
          anyOf:
            - type: boolean
            - type: object
              properties:
                enabled:
                  description: Required unless `inherit` is true.
                  type: boolean
                text:
                  description: Replaces the built-in wording.
                  type: string
                  maxLength: 1048576
              additionalProperties: false
        includeInstructionsForTags:
          anyOf:
            - type: boolean
            - type: object
              properties:
                enabled:
                  description: Required unless `inherit` is true.
                  type: boolean
              additionalProperties: false
        completeExampleInstructionLine:
          anyOf:
            - type: boolean
            - type: object
              properties:
                enabled:
                  description: Required unless `inherit` is true.
                  type: boolean
                mdLine:
                  description: Replaces the built-in wording.
                  type: string
                  maxLength: 1048576
              additionalProperties: false
        jsonOnlyImperativeInstructionLine:
          anyOf:
            - type: boolean
            - type: object
              properties:
                enabled:
                  description: Required unless `inherit` is true.
                  type: boolean
                line:
                  description: Replaces the built-in wording.
                  type: string
                  maxLength: 1048576
              additionalProperties: false
      additionalProperties: false
      description: Switches and wording for the four blocks. Each is opt-in.
    InstructionNode:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        type:
          type: string
          const: instruction
        instruction:
          $ref: "#/components/schemas/LocalizedText"
        outputName:
          description: The slot's name; the node's own if empty.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        defaultExit:
          description: The next node. Empty or absent ends the workflow.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        priority:
          type: number
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
      required:
        - name
        - type
      additionalProperties: false
      description: Attaches a slot.
    IssuedKey:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        role:
          $ref: "#/components/schemas/Role"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type: string
        key:
          type: string
          description: The secret. It is not shown again.
      required:
        - id
        - name
        - role
        - createdAt
        - createdBy
        - key
      description: A new key.
    Key:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        role:
          $ref: "#/components/schemas/Role"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type: string
      required:
        - id
        - name
        - role
        - createdAt
        - createdBy
      description: A key, without its secret.
    KeyPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Key"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    KeyRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 128
          description: Shown in the audit log. It may repeat, but not be `admin`.
        role:
          $ref: "#/components/schemas/Role"
      required:
        - name
        - role
      additionalProperties: false
      description: The key to make.
      examples:
        - name: chat-backend
          role: compile
    Kind:
      type: string
      enum:
        - site
        - tag
        - app
        - prompt
        - label
        - key
      description: What a change is about.
    Label:
      type: object
      properties:
        name:
          type: string
          description: The document's id.
        label:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - name
        - label
        - version
        - revision
      description: A label, and the version of its document that it points to.
    LabelMove:
      type: object
      properties:
        version:
          type: integer
          minimum: 1
          maximum: 2147483647
        from:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The version that the label must point to now, or 0 if it must be new. Otherwise the answer is 412.
      required:
        - version
      additionalProperties: false
      description: Where to point a label.
      examples:
        - version: 2
    LabelPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/LabelSummary"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    LabelState:
      type: string
      enum:
        - current
        - waiting
        - rollout
        - unlabelled
      description: "`current`: the label is at the newest version. `waiting`: there is a newer one. `rollout`: a share of the
        callers gets another. `unlabelled`: the document lacks the label."
    LabelSummary:
      type: object
      properties:
        name:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        documents:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: How many have it.
      required:
        - name
        - documents
      description: A label that is in use.
    LintReport:
      type: object
      properties:
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        variables:
          type: array
          items:
            type: string
          description: Every name that a template or a condition reads.
      required:
        - findings
        - variables
      description: What lint found in all branches and phases.
    LocalizedText:
      anyOf:
        - type: string
        - type: object
          required:
            - default
          additionalProperties:
            type: string
            maxLength: 1048576
      description: One text, or one per locale with a `default`.
    MessageKind:
      type: string
      enum:
        - chat
        - turn
      description: The field that an authored message comes from.
    Meta:
      type: object
      properties:
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: Counts this document's versions from 1.
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The store's revision that wrote this version.
        updatedAt:
          type: string
          format: date-time
        updatedBy:
          type: string
          description: The name of the key that wrote it.
        note:
          description: Why it was written.
          type: string
        labels:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: integer
            minimum: -9007199254740991
            maximum: 9007199254740991
          description: The version that each label points to.
        rollouts:
          description: By label, while there is one.
          type: object
          propertyNames:
            type: string
          additionalProperties:
            $ref: "#/components/schemas/Candidate"
      required:
        - version
        - revision
        - updatedAt
        - updatedBy
        - labels
      description: When and by whom a version was written.
    Move:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/DocumentKind"
        id:
          type: string
          description: A tag's is `scope/tag`, and the site's `site`.
        from:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        to:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - kind
        - id
        - from
        - to
      description: The versions between which callers move. 0 stands for no label.
    NodePatch:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        type:
          type: string
          enum:
            - instruction
            - branch
            - generate
        instruction:
          $ref: "#/components/schemas/LocalizedText"
        outputName:
          description: The slot's name; the node's own if empty.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        defaultExit:
          description: Must be empty.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        priority:
          type:
            - number
            - "null"
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
        when:
          $ref: "#/components/schemas/Condition"
        thenExit:
          description: The next node. Empty or absent ends the workflow.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        elseExit:
          description: The next node. Empty or absent ends the workflow.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        template:
          $ref: "#/components/schemas/LocalizedText"
        placement:
          $ref: "#/components/schemas/Placement"
      additionalProperties: false
      description: New parameters for a node. Structural ones may only repeat their value. A null `priority` removes it.
      examples:
        - instruction: Be brief.
    NodeRun:
      type: object
      properties:
        name:
          type: string
        type:
          type: string
          enum:
            - instruction
            - branch
            - generate
        exit:
          type: string
          description: The next node; empty where the workflow ended.
        diagnostics:
          type: object
          properties:
            parameters:
              type: object
              additionalProperties: true
              description: The parameters as used, in the chosen locale.
            matched:
              description: Whether a branch's condition held.
              type: boolean
            input:
              type: object
              properties:
                prompt:
                  type: array
                  items:
                    type: object
                    additionalProperties: true
                  description: The messages as the model gets them.
              required:
                - prompt
          required:
            - parameters
      required:
        - name
        - type
        - exit
        - diagnostics
      description: One workflow node that ran.
    OpenAiRequest:
      type: object
      properties:
        messages:
          type: array
          items:
            type: object
            additionalProperties: true
      required:
        - messages
      additionalProperties: true
      description: A Chat Completions body.
    Operators:
      type: object
      properties:
        in:
          type: array
          items:
            description: A `Test`.
            anyOf:
              - type: string
              - type: number
              - type: boolean
              - type: "null"
              - type: object
                additionalProperties: true
        not:
          description: A `Test`.
          anyOf:
            - type: string
            - type: number
            - type: boolean
            - type: "null"
            - type: object
              additionalProperties: true
        exists:
          type: boolean
        gt:
          type: number
        gte:
          type: number
        lt:
          type: number
        lte:
          type: number
        contains:
          type:
            - string
            - number
            - boolean
            - "null"
      additionalProperties: false
      description: Tests on one value, all of which must hold.
    PastRelease:
      type: object
      properties:
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        at:
          type: string
          format: date-time
        by:
          type: string
        note:
          type: string
        forced:
          type: boolean
          const: true
        moves:
          type: array
          items:
            $ref: "#/components/schemas/Move"
        percent:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: "The share that it moved: 100 for all, and 0 if it ended a rollout."
        percentBefore:
          description: "If the documents were in a rollout: its share until now."
          type: integer
          minimum: 1
          maximum: 99
        back:
          type: array
          items:
            $ref: "#/components/schemas/ReleasedDocument"
          description: A release of these takes it back. A label that it set anew would stay.
      required:
        - revision
        - at
        - by
        - moves
        - percent
        - back
      description: What one write did to a label.
    PastReleasePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/PastRelease"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    Phase:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        when:
          $ref: "#/components/schemas/Condition"
        replace:
          description: A template that takes the prompt's place. The first match wins.
          type: string
          maxLength: 1048576
        append:
          description: A template that follows the prompt. Every match applies.
          type: string
          maxLength: 1048576
        tagsEnabled:
          description: The tags for this phase, as the highest layer.
          type: array
          items:
            $ref: "#/components/schemas/TagRef"
        toolsEnabled:
          description: The names of the `tools` that this phase keeps.
          type: array
          items:
            type: string
        priority:
          type: number
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
      required:
        - name
      additionalProperties: false
      description: Changes the instruction with the state of the conversation.
    PhaseDecision:
      type: object
      properties:
        name:
          type: string
        matched:
          type: boolean
        applied:
          type: boolean
        reason:
          type: string
      required:
        - name
        - matched
        - applied
        - reason
      description: Whether a phase applies, and why.
    PieceKind:
      type: string
      enum:
        - tag
        - phase
        - instruction
      description: A kind of piece that a limit on tokens may drop.
    PlacedTurn:
      type: object
      properties:
        template:
          type: string
          maxLength: 1048576
        placement:
          $ref: "#/components/schemas/Placement"
      required:
        - template
      additionalProperties: false
      description: Turn text, and where it goes.
    Placement:
      type: string
      enum:
        - beforeUserAsSystem
        - beforeUserAsUser
        - afterUserAsSystem
        - afterUserAsUser
      description: Where turn text goes, and in which role.
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        code:
          $ref: "#/components/schemas/ProblemCode"
        detail:
          type: string
          description: The cause and the fix.
        line:
          description: From 1.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        column:
          description: From 1, in UTF-16 code units.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        source:
          $ref: "#/components/schemas/TemplateOrigin"
        partial:
          description: "With `missing_variable`: the name, if it is a partial that is missing."
          type: string
        field:
          description: The keys and indexes that lead to the faulty field of the body.
          type: array
          items:
            anyOf:
              - type: string
              - type: integer
        errors:
          type: array
          items:
            $ref: "#/components/schemas/FieldError"
        tests:
          description: "With `test_failed`: all that ran."
          type: array
          items:
            $ref: "#/components/schemas/TestResult"
      required:
        - type
        - title
        - status
        - code
        - detail
      description: An error, as in RFC 9457.
      examples:
        - type: about:blank
          title: Not Found
          status: 404
          code: unknown_app
          detail: There is no chat app "shop". Create it with PUT /v1/apps/shop.
    ProblemCode:
      type: string
      enum:
        - invalid_request
        - unauthorized
        - forbidden
        - not_found
        - unknown_app
        - unknown_prompt
        - method_not_allowed
        - request_timeout
        - in_use
        - history_conflict
        - version_conflict
        - too_large
        - unsupported_media_type
        - ambiguous_syntax
        - broken_release
        - foreign_syntax
        - invalid_workflow
        - limit_exceeded
        - missing_variable
        - not_a_list
        - over_budget
        - param_not_mutable
        - template_syntax
        - test_failed
        - unknown_model
        - unknown_tag
        - unknown_tool
        - unsafe_integer
        - unsupported_setting
        - internal
        - unavailable
      description: Stable; branch on this.
    Prompt:
      type: object
      properties:
        name:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        description:
          description: A note for people.
          type: string
        prompt:
          type: string
          maxLength: 1048576
          description: The raw prompt.
        syntax:
          type: string
          enum:
            - text
            - template
            - python
          description: "`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. Left out,
            it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`, `workflow`,
            `chat`, `turn` or `promptRef`."
        defaults:
          type: object
          additionalProperties: true
          description: Values for the names that `state` lacks.
        onMissing:
          type: string
          enum:
            - error
            - keep
            - empty
          description: What a `{{name}}` or partial without a value does; `error` unless given.
        singleBraces:
          type: boolean
          description: False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.
        templateKeys:
          type: array
          items:
            type: string
          description: State keys whose text is itself a template; `["_instructions_override"]` unless given.
        guidanceTools:
          type: array
          items:
            type: string
          description: Tools whose `_system_message` is lifted into the prompt; `*` for all.
        partials:
          type: object
          propertyNames:
            type: string
            maxLength: 256
          additionalProperties:
            type: string
            maxLength: 1048576
          description: Templates for `{{> name}}`.
        phases:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/Phase"
          description: Changes to the instruction, by state.
        workflow:
          $ref: "#/components/schemas/Workflow"
        maxTokens:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.
        chat:
          maxItems: 1000
          type: array
          items:
            anyOf:
              - $ref: "#/components/schemas/ChatMessage"
              - $ref: "#/components/schemas/HistoryMark"
          description: Messages after the prompt, such as examples. The history goes at its mark, or else last.
        turn:
          anyOf:
            - type: string
            - $ref: "#/components/schemas/PlacedTurn"
          description: A template for text beside the user's message. It is the place for live data.
        format:
          description: The shape of `messages` and of `request`; `openai` unless given.
          $ref: "#/components/schemas/Format"
        model:
          type: string
          pattern: ^\S{1,2048}$
          description: The provider's model id. With it, `request` is the whole call, counted and marked.
        cacheBreakpoint:
          type: boolean
          description: Whether to set marks for the provider's cache. With `model`, true unless given.
        tools:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/Tool"
          description: The functions that the model may call.
        outputSchema:
          type: object
          additionalProperties: true
          description: A JSON Schema for the reply.
        settings:
          $ref: "#/components/schemas/Settings"
        providerOptions:
          $ref: "#/components/schemas/ProviderOptions"
        cacheTtl:
          type: string
          enum:
            - 5m
            - 1h
          description: How long cache marks last, where the provider has the choice; `5m` unless given.
        maxInputTokens:
          anyOf:
            - type: integer
            - type: string
              const: auto
          description: Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window.
        tests:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/PromptTest"
          description: They run whenever a write changes what a label serves.
        meta:
          $ref: "#/components/schemas/Meta"
      required:
        - name
        - meta
      description: A version of a stored prompt.
    PromptBody:
      type: object
      properties:
        name:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        description:
          description: A note for people.
          type: string
        prompt:
          type: string
          maxLength: 1048576
          description: The raw prompt.
        syntax:
          type: string
          enum:
            - text
            - template
            - python
          description: "`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. Left out,
            it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`, `workflow`,
            `chat`, `turn` or `promptRef`."
        defaults:
          type: object
          additionalProperties: true
          description: Values for the names that `state` lacks.
        onMissing:
          type: string
          enum:
            - error
            - keep
            - empty
          description: What a `{{name}}` or partial without a value does; `error` unless given.
        singleBraces:
          type: boolean
          description: False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.
        templateKeys:
          type: array
          items:
            type: string
          description: State keys whose text is itself a template; `["_instructions_override"]` unless given.
        guidanceTools:
          type: array
          items:
            type: string
          description: Tools whose `_system_message` is lifted into the prompt; `*` for all.
        partials:
          type: object
          propertyNames:
            type: string
            maxLength: 256
          additionalProperties:
            type: string
            maxLength: 1048576
          description: Templates for `{{> name}}`.
        phases:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/Phase"
          description: Changes to the instruction, by state.
        workflow:
          $ref: "#/components/schemas/Workflow"
        maxTokens:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.
        chat:
          maxItems: 1000
          type: array
          items:
            anyOf:
              - $ref: "#/components/schemas/ChatMessage"
              - $ref: "#/components/schemas/HistoryMark"
          description: Messages after the prompt, such as examples. The history goes at its mark, or else last.
        turn:
          anyOf:
            - type: string
            - $ref: "#/components/schemas/PlacedTurn"
          description: A template for text beside the user's message. It is the place for live data.
        format:
          description: The shape of `messages` and of `request`; `openai` unless given.
          $ref: "#/components/schemas/Format"
        model:
          type: string
          pattern: ^\S{1,2048}$
          description: The provider's model id. With it, `request` is the whole call, counted and marked.
        cacheBreakpoint:
          type: boolean
          description: Whether to set marks for the provider's cache. With `model`, true unless given.
        tools:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/Tool"
          description: The functions that the model may call.
        outputSchema:
          type: object
          additionalProperties: true
          description: A JSON Schema for the reply.
        settings:
          $ref: "#/components/schemas/Settings"
        providerOptions:
          $ref: "#/components/schemas/ProviderOptions"
        cacheTtl:
          type: string
          enum:
            - 5m
            - 1h
          description: How long cache marks last, where the provider has the choice; `5m` unless given.
        maxInputTokens:
          anyOf:
            - type: integer
            - type: string
              const: auto
          description: Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window.
        tests:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/PromptTest"
          description: They run whenever a write changes what a label serves.
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      additionalProperties: false
      description: A prompt to store. Its name, if given, must match the path.
      examples:
        - prompt: You help {{name}}.
          defaults:
            name: a customer
    PromptPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Prompt"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    PromptRef:
      type: object
      properties:
        name:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        label:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        version:
          type: integer
          minimum: 1
          maximum: 2147483647
      required:
        - name
      additionalProperties: false
      description: "A stored prompt: its newest version, unless a label or version is given."
    PromptTest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\r\n]*$
        request:
          description: A compile request without its prompt. Whoever runs the test chooses the label and the side, so its own are
            ignored.
          type: object
          properties:
            chatAppId:
              type:
                - string
                - "null"
              pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
              description: The chat app. Without it, the site is the only stored layer.
            features:
              anyOf:
                - $ref: "#/components/schemas/Features"
                - type: "null"
            label:
              type:
                - string
                - "null"
              pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
              description: Reads each document at this label. A site, app or tag that lacks it is read at its newest.
            rolloutKey:
              type:
                - string
                - "null"
              maxLength: 1024
              description: Such as a user's id. It decides on which side of a rollout this falls.
            syntax:
              anyOf:
                - type: string
                  enum:
                    - text
                    - template
                    - python
                  description: "`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. Left out,
                    it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`,
                    `workflow`, `chat`, `turn` or `promptRef`."
                - type: "null"
            defaults:
              type:
                - object
                - "null"
              additionalProperties: true
              description: Values for the names that `state` lacks.
            onMissing:
              anyOf:
                - type: string
                  enum:
                    - error
                    - keep
                    - empty
                  description: What a `{{name}}` or partial without a value does; `error` unless given.
                - type: "null"
            singleBraces:
              type:
                - boolean
                - "null"
              description: False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.
            templateKeys:
              type:
                - array
                - "null"
              items:
                type: string
              description: State keys whose text is itself a template; `["_instructions_override"]` unless given.
            guidanceTools:
              type:
                - array
                - "null"
              items:
                type: string
              description: Tools whose `_system_message` is lifted into the prompt; `*` for all.
            partials:
              type:
                - object
                - "null"
              propertyNames:
                type: string
                maxLength: 256
              additionalProperties:
                type: string
                maxLength: 1048576
              description: Templates for `{{> name}}`.
            phases:
              maxItems: 1000
              type:
                - array
                - "null"
              items:
                $ref: "#/components/schemas/Phase"
              description: Changes to the instruction, by state.
            workflow:
              anyOf:
                - $ref: "#/components/schemas/Workflow"
                - type: "null"
            maxTokens:
              type:
                - integer
                - "null"
              minimum: 0
              maximum: 9007199254740991
              description: Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.
            chat:
              maxItems: 1000
              type:
                - array
                - "null"
              items:
                anyOf:
                  - $ref: "#/components/schemas/ChatMessage"
                  - $ref: "#/components/schemas/HistoryMark"
              description: Messages after the prompt, such as examples. The history goes at its mark, or else last.
            turn:
              anyOf:
                - type: string
                - $ref: "#/components/schemas/PlacedTurn"
                - type: "null"
              description: A template for text beside the user's message. It is the place for live data.
            format:
              anyOf:
                - description: The shape of `messages` and of `request`; `openai` unless given.
                  $ref: "#/components/schemas/Format"
                - type: "null"
            model:
              type:
                - string
                - "null"
              pattern: ^\S{1,2048}$
              description: The provider's model id. With it, `request` is the whole call, counted and marked.
            cacheBreakpoint:
              type:
                - boolean
                - "null"
              description: Whether to set marks for the provider's cache. With `model`, true unless given.
            tools:
              maxItems: 1000
              type:
                - array
                - "null"
              items:
                $ref: "#/components/schemas/Tool"
              description: The functions that the model may call.
            outputSchema:
              type:
                - object
                - "null"
              additionalProperties: true
              description: A JSON Schema for the reply.
            settings:
              anyOf:
                - $ref: "#/components/schemas/Settings"
                - type: "null"
            providerOptions:
              anyOf:
                - $ref: "#/components/schemas/ProviderOptions"
                - type: "null"
            cacheTtl:
              anyOf:
                - type: string
                  enum:
                    - 5m
                    - 1h
                  description: How long cache marks last, where the provider has the choice; `5m` unless given.
                - type: "null"
            maxInputTokens:
              anyOf:
                - type: integer
                - type: string
                  const: auto
                - type: "null"
              description: Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window.
            state:
              type:
                - object
                - "null"
              additionalProperties: true
              description: The values that templates and conditions read.
            instructions:
              maxItems: 1000
              type:
                - array
                - "null"
              items:
                $ref: "#/components/schemas/Instruction"
              description: Slots for this compile.
            locale:
              type:
                - string
                - "null"
              maxLength: 64
              description: Chooses localized text, as in `de-AT`.
            messages:
              type:
                - array
                - "null"
              items:
                type: object
                additionalProperties: true
              description: The history, in the provider's own shape. Adds `request` to the answer.
            encoding:
              anyOf:
                - type: string
                  enum:
                    - o200k_base
                    - cl100k_base
                  description: The tokenizer; `o200k_base` unless given.
                - type: "null"
            explain:
              type:
                - boolean
                - "null"
              description: Adds `explain` to the answer.
          additionalProperties: false
        expect:
          description: Without `error`, the compile must succeed.
          type: object
          properties:
            contains:
              description: Each must be in the prompt, `chat`, the turn text, the tools or the output schema.
              type: array
              items:
                type: string
            excludes:
              description: None may be in any of those.
              type: array
              items:
                type: string
            phases:
              description: Exactly these apply, in any order.
              type: array
              items:
                type: string
            maxTokens:
              description: The most tokens in the prompt, `chat` and turn text together.
              type: integer
              minimum: 0
              maximum: 9007199254740991
            error:
              description: The compile must fail with this code.
              $ref: "#/components/schemas/ProblemCode"
          additionalProperties: false
      required:
        - name
      additionalProperties: false
      description: A request that callers send, and what must hold for its answer.
    ProviderOptions:
      type: object
      properties:
        openai:
          type: object
          additionalProperties: true
        responses:
          type: object
          additionalProperties: true
        anthropic:
          type: object
          additionalProperties: true
        bedrock:
          type: object
          additionalProperties: true
        gemini:
          type: object
          additionalProperties: true
        ai-sdk:
          type: object
          additionalProperties: true
      additionalProperties: false
      description: "By format: merged into that format's body, at every depth."
    ProviderRequest:
      anyOf:
        - $ref: "#/components/schemas/OpenAiRequest"
        - $ref: "#/components/schemas/ResponsesRequest"
        - $ref: "#/components/schemas/AnthropicRequest"
        - $ref: "#/components/schemas/BedrockRequest"
        - $ref: "#/components/schemas/GeminiRequest"
        - $ref: "#/components/schemas/AiSdkRequest"
      description: The HTTP body for the provider in `format`. Without `model`, only its system text and messages.
    Readiness:
      type: object
      properties:
        status:
          type: string
          const: ok
        stale:
          type: boolean
          description: Postgres is out of reach.
      required:
        - status
        - stale
      description: The replica can compile.
    Release:
      type: object
      properties:
        label:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
        documents:
          minItems: 1
          type: array
          items:
            $ref: "#/components/schemas/ReleasedDocument"
        percent:
          description: The share of `rolloutKey`s to move; 100 unless given. 0 ends the rollout.
          type: integer
          minimum: 0
          maximum: 100
        note:
          type: string
          maxLength: 1000
          description: Why the change is made. It is shown with its versions, and in the audit log.
        force:
          description: Writes although tests fail. It needs the `admin` role, and shows in the audit log.
          type: boolean
      required:
        - label
        - documents
      additionalProperties: false
      description: One label, and the documents to move it on.
      examples:
        - label: production
          documents:
            - kind: tag
              id: builtin/chart
          note: Clearer charts
    ReleaseResult:
      type: object
      properties:
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The store's revision after the call; a dry run leaves it as it was.
        moves:
          type: array
          items:
            $ref: "#/components/schemas/Move"
        percentBefore:
          description: "If the documents were in a rollout: its share until now."
          type: integer
          minimum: 1
          maximum: 99
        impact:
          type: array
          items:
            $ref: "#/components/schemas/Impact"
        liveAt:
          type: array
          items:
            type: string
          description: The labels whose callers get other text.
        tests:
          type: array
          items:
            $ref: "#/components/schemas/TestResult"
          description: Those that the write affects.
        newVariables:
          type: array
          items:
            type: string
          description: The names that a caller must now send, and did not have to.
        impactOmitted:
          description: The changes are written, but `impact`, `liveAt` and `newVariables` were too much work.
          type: boolean
          const: true
      required:
        - revision
        - moves
        - impact
        - liveAt
        - tests
        - newVariables
      description: What a release changed, or would change.
    ReleasedDocument:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/DocumentKind"
        id:
          description: A tag's is `scope/tag`. The site needs none.
          type: string
          maxLength: 257
        version:
          description: The newest unless given.
          type: integer
          minimum: 1
          maximum: 2147483647
        from:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The version that the label must point to now, or 0 if it must be new. Otherwise the answer is 412.
      required:
        - kind
      additionalProperties: false
      description: A document, and the version to release.
    RenderedTurn:
      type: object
      properties:
        text:
          type: string
        placement:
          $ref: "#/components/schemas/Placement"
        tokens:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - text
        - placement
        - tokens
      description: The turn text of this call.
    ReplyPart:
      oneOf:
        - $ref: "#/components/schemas/TextPart"
        - $ref: "#/components/schemas/TagPart"
      description: A part of a reply.
    ReplyProblem:
      type: object
      properties:
        code:
          type: string
          enum:
            - not_enclosed
            - tag_not_enabled
            - unclosed_tag
            - invalid_json
            - schema_mismatch
        message:
          type: string
        line:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        column:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - code
        - message
        - line
        - column
      description: One way in which a reply breaks its instructions.
    ResponsesRequest:
      type: object
      properties:
        input:
          type: array
          items:
            type: object
            additionalProperties: true
      required:
        - input
      additionalProperties: true
      description: A Responses body.
    Revision:
      type: object
      properties:
        revision:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - revision
      description: The store's revision.
    Role:
      type: string
      enum:
        - compile
        - viewer
        - editor
        - admin
      description: "`compile`: compile, lint and verify. `viewer`: also dry runs, tests, and every GET but keys. `editor`:
        also drafts. `admin`: everything."
    RunningRollout:
      type: object
      properties:
        id:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The revision that began it. Its documents share this.
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        percent:
          type: integer
          minimum: 1
          maximum: 99
          description: The share of `rolloutKey`s that get the candidate.
      required:
        - id
        - version
        - percent
      description: A document's part in a rollout.
    Settings:
      type: object
      properties:
        temperature:
          type: number
          minimum: 0
        topP:
          type: number
          minimum: 0
          maximum: 1
        maxOutputTokens:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        stop:
          type: array
          items:
            type: string
      additionalProperties: false
      description: They are written in each format's own words.
    Site:
      type: object
      properties:
        features:
          $ref: "#/components/schemas/SiteFeatures"
        meta:
          $ref: "#/components/schemas/Meta"
      required:
        - meta
      description: The stored site.
    SiteBody:
      type: object
      properties:
        features:
          $ref: "#/components/schemas/SiteFeatures"
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      additionalProperties: false
      description: The configuration that every app starts from.
      examples:
        - features:
            agentInstructionAssistance:
              enabled: true
              includeInstructionsForTags: true
    SiteFeatures:
      type: object
      properties:
        agentInstructionAssistance:
          $ref: "#/components/schemas/InstructionAssistance"
        tags:
          $ref: "#/components/schemas/SiteTagSettings"
      additionalProperties: false
      description: The lowest layer of configuration.
    SitePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Site"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    SiteTagSettings:
      type: object
      properties:
        featureId:
          description: Stored and returned, with no effect.
          type: string
        enabled:
          description: False turns every tag off.
          type: boolean
        tagsEnabled:
          description: In prompt order. The highest layer that gives the list wins.
          type: array
          items:
            $ref: "#/components/schemas/TagRef"
        tagsDisabled:
          description: Adds up over the layers.
          type: array
          items:
            $ref: "#/components/schemas/TagRef"
        tagsProhibited:
          description: No app, request or phase can enable these.
          type: array
          items:
            $ref: "#/components/schemas/TagRef"
      additionalProperties: false
      description: The tags that the site turns on, off, or prohibits.
    SlotDecision:
      type: object
      properties:
        name:
          type: string
        node:
          description: The node that attached it, unless the request did.
          type: string
        applied:
          type: boolean
        reason:
          type: string
      required:
        - name
        - applied
        - reason
      description: Whether an instruction reaches the model, and why.
    Source:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/SourceKind"
        name:
          type: string
      required:
        - kind
      description: Where a piece of the prompt came from.
    SourceKind:
      type: string
      enum:
        - prompt
        - phase
        - chat
        - turn
        - partial
        - block
        - tag
        - slot
        - value
        - separator
      description: A kind of source.
    Standing:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/DocumentKind"
        id:
          type: string
          description: A tag's is `scope/tag`, and the site's `site`.
        state:
          $ref: "#/components/schemas/LabelState"
        live:
          description: The version that the label points to.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        rollout:
          $ref: "#/components/schemas/RunningRollout"
        newest:
          $ref: "#/components/schemas/Meta"
      required:
        - kind
        - id
        - state
        - newest
      description: Where one document stands at a label.
    StandingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Standing"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    SwitchState:
      type: object
      properties:
        enabled:
          type: boolean
        from:
          type: string
          enum:
            - site
            - app
            - request
            - default
            - outputSchema
      required:
        - enabled
        - from
      description: Whether a block is on, and the layer that decided.
    Tag:
      type: object
      properties:
        scope:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        tag:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        llmInstructionsMd:
          description: Markdown that teaches the model the tag.
          type: string
          maxLength: 1048576
        tagTitle:
          description: The heading of its entry; the tag unless given.
          type: string
          pattern: ^[^\r\n]*$
        shortTagEx:
          description: Shown in the built-in example line; `<tag></tag>` unless given.
          type: string
        usageMode:
          description: "`global`: on for every app that does not disable it."
          type: string
          enum:
            - chat-app
            - global
        disabled:
          description: True keeps it out of every prompt.
          type: boolean
        canBeGeneratedByLlm:
          description: False keeps it out of every prompt.
          type: boolean
        priority:
          type: number
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
        contentSchema:
          description: A JSON Schema (2020-12) that `/v1/verify` holds the tag's content against.
          anyOf:
            - type: object
              additionalProperties: true
            - type: boolean
        status:
          description: "As in Pika: any but `enabled` keeps it out of every prompt."
          type: string
        chatAppId:
          description: "As in Pika: `chat-app-global` makes it global. No other has an effect."
          type: string
        description:
          description: Stored and returned, with no effect.
          type: string
        widget:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        renderingContexts:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        componentAgentInstructionsMd:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        intentRouterCommands:
          description: Stored and returned, with no effect.
          type: array
          items:
            type: object
            additionalProperties: true
        isMock:
          description: Stored and returned, with no effect.
          type: boolean
        canBeGeneratedByTool:
          description: Stored and returned, with no effect.
          type: boolean
        dontCacheThis:
          description: Stored and returned, with no effect.
          type: boolean
        legacyTagName:
          description: Stored and returned, with no effect.
          type: string
        createdBy:
          description: Stored and returned, with no effect.
          type: string
        lastUpdatedBy:
          description: Stored and returned, with no effect.
          type: string
        createDate:
          description: Stored and returned, with no effect.
          type: string
        lastUpdate:
          description: Stored and returned, with no effect.
          type: string
        meta:
          $ref: "#/components/schemas/Meta"
      required:
        - scope
        - tag
        - meta
      description: A stored tag.
    TagBody:
      type: object
      properties:
        scope:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        tag:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        llmInstructionsMd:
          description: Markdown that teaches the model the tag.
          type: string
          maxLength: 1048576
        tagTitle:
          description: The heading of its entry; the tag unless given.
          type: string
          pattern: ^[^\r\n]*$
        shortTagEx:
          description: Shown in the built-in example line; `<tag></tag>` unless given.
          type: string
        usageMode:
          description: "`global`: on for every app that does not disable it."
          type: string
          enum:
            - chat-app
            - global
        disabled:
          description: True keeps it out of every prompt.
          type: boolean
        canBeGeneratedByLlm:
          description: False keeps it out of every prompt.
          type: boolean
        priority:
          type: number
          description: Lets a limit on tokens drop this piece. The lowest priority goes first.
        contentSchema:
          description: A JSON Schema (2020-12) that `/v1/verify` holds the tag's content against.
          anyOf:
            - type: object
              additionalProperties: true
            - type: boolean
        status:
          description: "As in Pika: any but `enabled` keeps it out of every prompt."
          type: string
        chatAppId:
          description: "As in Pika: `chat-app-global` makes it global. No other has an effect."
          type: string
        description:
          description: Stored and returned, with no effect.
          type: string
        widget:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        renderingContexts:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        componentAgentInstructionsMd:
          description: Stored and returned, with no effect.
          type: object
          additionalProperties: true
        intentRouterCommands:
          description: Stored and returned, with no effect.
          type: array
          items:
            type: object
            additionalProperties: true
        isMock:
          description: Stored and returned, with no effect.
          type: boolean
        canBeGeneratedByTool:
          description: Stored and returned, with no effect.
          type: boolean
        dontCacheThis:
          description: Stored and returned, with no effect.
          type: boolean
        legacyTagName:
          description: Stored and returned, with no effect.
          type: string
        createdBy:
          description: Stored and returned, with no effect.
          type: string
        lastUpdatedBy:
          description: Stored and returned, with no effect.
          type: string
        createDate:
          description: Stored and returned, with no effect.
          type: string
        lastUpdate:
          description: Stored and returned, with no effect.
          type: string
        meta:
          description: Ignored, so that what `GET` returns can be sent back.
      additionalProperties: false
      description: A UI element that the model may write in its reply. Id fields, if given, must match the path.
      examples:
        - tagTitle: Order cards
          llmInstructionsMd: Show an order as `<order>ORDER-ID</order>`.
    TagDecision:
      type: object
      properties:
        scope:
          type: string
        tag:
          type: string
        included:
          type: boolean
        reason:
          type: string
      required:
        - scope
        - tag
        - included
        - reason
      description: Whether a tag's instructions are in the prompt, and why.
    TagPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Tag"
        nextCursor:
          description: Absent on the last page.
          type: string
      required:
        - items
      description: One page of a list.
    TagPart:
      type: object
      properties:
        type:
          type: string
          const: tag
        scope:
          type: string
        tag:
          type: string
        content:
          type: string
          description: As written between its brackets.
        value:
          description: The parsed content, if the tag has a `contentSchema` and it is JSON.
      required:
        - type
        - scope
        - tag
        - content
      description: One of the tags that the model was offered.
    TagRef:
      type: object
      properties:
        scope:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
        tag:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$
      required:
        - scope
        - tag
      additionalProperties: false
      description: Names a tag.
      examples:
        - scope: builtin
          tag: chart
    TagSettings:
      type: object
      properties:
        featureId:
          description: Stored and returned, with no effect.
          type: string
        enabled:
          description: False turns every tag off.
          type: boolean
        tagsEnabled:
          description: In prompt order. The highest layer that gives the list wins.
          type: array
          items:
            $ref: "#/components/schemas/TagRef"
        tagsDisabled:
          description: Adds up over the layers.
          type: array
          items:
            $ref: "#/components/schemas/TagRef"
        tagsProhibited:
          not: {}
      additionalProperties: false
      description: The tags that a layer turns on and off.
    TemplateKind:
      type: string
      enum:
        - prompt
        - phase
        - partial
        - node
        - chat
        - turn
      description: What holds a template.
    TemplateOrigin:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/TemplateKind"
        name:
          type: string
      required:
        - kind
      description: The text that a line and column count in.
    Test:
      anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: "null"
        - $ref: "#/components/schemas/Operators"
      description: A value to equal, or operators.
    TestReport:
      type: object
      properties:
        ok:
          type: boolean
        tests:
          type: array
          items:
            $ref: "#/components/schemas/TestResult"
      required:
        - ok
        - tests
      description: Whether the tests pass.
    TestRequest:
      type: object
      properties:
        promptRef:
          description: Without it, every prompt; with `label`, every one that has the label.
          anyOf:
            - $ref: "#/components/schemas/PromptRef"
            - type: "null"
        label:
          type:
            - string
            - "null"
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          description: Reads each document at this label. A site, app or tag that lacks it is read at its newest.
      additionalProperties: false
      description: Whose tests to run.
      examples:
        - promptRef:
            name: support
    TestResult:
      type: object
      properties:
        prompt:
          type: string
        name:
          type: string
        ok:
          type: boolean
        message:
          description: Why it failed.
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The version of the prompt that holds the test.
        label:
          description: The label that it ran at.
          type: string
        failedBefore:
          description: It fails without this write too, and so does not stop it.
          type: boolean
          const: true
      required:
        - prompt
        - name
        - ok
        - version
      description: The outcome of one of a prompt's tests.
    TextPart:
      type: object
      properties:
        type:
          type: string
          const: text
        text:
          type: string
      required:
        - type
        - text
      description: A reply's Markdown.
    Tool:
      type: object
      properties:
        name:
          type: string
          pattern: ^[\w.:-]{1,128}$
        description:
          type: string
          maxLength: 1048576
        parameters:
          description: A JSON Schema of its arguments.
          type: object
          additionalProperties: true
        strict:
          description: Has the provider hold the arguments to the schema.
          type: boolean
      required:
        - name
      additionalProperties: false
      description: A function that the model may call.
    VerifyReport:
      type: object
      properties:
        ok:
          type: boolean
        problems:
          type: array
          items:
            $ref: "#/components/schemas/ReplyProblem"
        parts:
          type: array
          items:
            $ref: "#/components/schemas/ReplyPart"
          description: The reply in order, without its thinking and its `<answer>`.
        repairPrompt:
          description: A message that asks the model to mend the problems.
          type: string
      required:
        - ok
        - problems
        - parts
      description: Whether a reply follows its instructions.
    VerifyRequest:
      type: object
      properties:
        chatAppId:
          type:
            - string
            - "null"
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          description: The chat app. Without it, the site is the only stored layer.
        features:
          anyOf:
            - $ref: "#/components/schemas/Features"
            - type: "null"
        label:
          type:
            - string
            - "null"
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$
          description: Reads each document at this label. A site, app or tag that lacks it is read at its newest.
        rolloutKey:
          type:
            - string
            - "null"
          maxLength: 1024
          description: Such as a user's id. It decides on which side of a rollout this falls.
        prompt:
          type:
            - string
            - "null"
          maxLength: 1048576
          description: The raw prompt.
        syntax:
          anyOf:
            - type: string
              enum:
                - text
                - template
                - python
              description: "`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. Left out,
                it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`,
                `workflow`, `chat`, `turn` or `promptRef`."
            - type: "null"
        defaults:
          type:
            - object
            - "null"
          additionalProperties: true
          description: Values for the names that `state` lacks.
        onMissing:
          anyOf:
            - type: string
              enum:
                - error
                - keep
                - empty
              description: What a `{{name}}` or partial without a value does; `error` unless given.
            - type: "null"
        singleBraces:
          type:
            - boolean
            - "null"
          description: False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.
        templateKeys:
          type:
            - array
            - "null"
          items:
            type: string
          description: State keys whose text is itself a template; `["_instructions_override"]` unless given.
        guidanceTools:
          type:
            - array
            - "null"
          items:
            type: string
          description: Tools whose `_system_message` is lifted into the prompt; `*` for all.
        partials:
          type:
            - object
            - "null"
          propertyNames:
            type: string
            maxLength: 256
          additionalProperties:
            type: string
            maxLength: 1048576
          description: Templates for `{{> name}}`.
        phases:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/Phase"
          description: Changes to the instruction, by state.
        workflow:
          anyOf:
            - $ref: "#/components/schemas/Workflow"
            - type: "null"
        maxTokens:
          type:
            - integer
            - "null"
          minimum: 0
          maximum: 9007199254740991
          description: Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.
        chat:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            anyOf:
              - $ref: "#/components/schemas/ChatMessage"
              - $ref: "#/components/schemas/HistoryMark"
          description: Messages after the prompt, such as examples. The history goes at its mark, or else last.
        turn:
          anyOf:
            - type: string
            - $ref: "#/components/schemas/PlacedTurn"
            - type: "null"
          description: A template for text beside the user's message. It is the place for live data.
        format:
          anyOf:
            - description: The shape of `messages` and of `request`; `openai` unless given.
              $ref: "#/components/schemas/Format"
            - type: "null"
        model:
          type:
            - string
            - "null"
          pattern: ^\S{1,2048}$
          description: The provider's model id. With it, `request` is the whole call, counted and marked.
        cacheBreakpoint:
          type:
            - boolean
            - "null"
          description: Whether to set marks for the provider's cache. With `model`, true unless given.
        tools:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/Tool"
          description: The functions that the model may call.
        outputSchema:
          type:
            - object
            - "null"
          additionalProperties: true
          description: A JSON Schema for the reply.
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        providerOptions:
          anyOf:
            - $ref: "#/components/schemas/ProviderOptions"
            - type: "null"
        cacheTtl:
          anyOf:
            - type: string
              enum:
                - 5m
                - 1h
              description: How long cache marks last, where the provider has the choice; `5m` unless given.
            - type: "null"
        maxInputTokens:
          anyOf:
            - type: integer
            - type: string
              const: auto
            - type: "null"
          description: Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window.
        promptRef:
          anyOf:
            - $ref: "#/components/schemas/PromptRef"
            - type: "null"
        state:
          type:
            - object
            - "null"
          additionalProperties: true
          description: The values that templates and conditions read.
        instructions:
          maxItems: 1000
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/Instruction"
          description: Slots for this compile.
        locale:
          type:
            - string
            - "null"
          maxLength: 64
          description: Chooses localized text, as in `de-AT`.
        messages:
          type:
            - array
            - "null"
          items:
            type: object
            additionalProperties: true
          description: The history, in the provider's own shape. Adds `request` to the answer.
        encoding:
          anyOf:
            - type: string
              enum:
                - o200k_base
                - cl100k_base
              description: The tokenizer; `o200k_base` unless given.
            - type: "null"
        explain:
          type:
            - boolean
            - "null"
          description: Adds `explain` to the answer.
        revision:
          type:
            - integer
            - "null"
          minimum: 0
          maximum: 9007199254740991
          description: Uses the configuration as it was at this revision. Needs the `viewer` role.
        reply:
          type: string
          maxLength: 1048576
          description: The model's reply.
      required:
        - reply
      additionalProperties: false
      description: A reply, and the compile request that led to it. The prompt may be left out.
      examples:
        - chatAppId: demo
          reply: <answer>Hello. <prompt>What can you do?</prompt></answer>
    VersionChoice:
      type: object
      properties:
        version:
          type: integer
          minimum: 1
          maximum: 2147483647
      required:
        - version
      additionalProperties: false
      description: One version of a document.
      examples:
        - version: 1
    Warning:
      type: object
      properties:
        code:
          $ref: "#/components/schemas/WarningCode"
        message:
          type: string
      required:
        - code
        - message
      description: Something that did not stop the compile, but may be a mistake.
    WarningCode:
      type: string
      enum:
        - guidance_ignored
        - model_not_given
        - no_cache_breakpoint
        - over_context_window
        - tag_without_instructions
        - unknown_label
        - unrendered_instruction
        - unresolved_variable
        - unsupported_setting
        - unused_placeholder
      description: The kind of a warning.
    Workflow:
      type: object
      properties:
        start:
          description: The first node to run; the first listed unless given.
          type: string
          maxLength: 256
          pattern: ^[^\r\n]*$
        nodes:
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/WorkflowNode"
      required:
        - nodes
      additionalProperties: false
      description: Runs before any template is rendered, to attach slots and make turn text.
    WorkflowNode:
      oneOf:
        - $ref: "#/components/schemas/InstructionNode"
        - $ref: "#/components/schemas/BranchNode"
        - $ref: "#/components/schemas/GenerateNode"
      description: One step of a workflow.
