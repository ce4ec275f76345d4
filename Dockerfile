# Grades confined on a Mac or Windows: docker build -t tokengrade .
FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 && rm -rf /var/lib/apt/lists/*
COPY . /src
RUN pip install --no-cache-dir "/src[canvas]" && rm -rf /src
WORKDIR /work
ENTRYPOINT ["grader"]
