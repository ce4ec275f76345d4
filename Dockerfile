# Runs the staff site, and grades confined, on a Mac or Windows: docker build -t tokengrade .
# `grader serve` and `grader grade` print the `docker run` command for your own folders.
FROM python:3.12-slim
# The fonts are for PDFs that do not carry their own.
RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 fonts-wqy-microhei && rm -rf /var/lib/apt/lists/*
COPY . /src
RUN pip install --no-cache-dir "/src[canvas,similar]" && rm -rf /src
WORKDIR /work
EXPOSE 8470
ENTRYPOINT ["grader"]
