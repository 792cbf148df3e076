FROM python:3.12-slim

# Chinese, Japanese and Korean labels in PDF charts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-droid-fallback \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home recwhy \
    && install -d -o recwhy -m 700 /data

USER recwhy
WORKDIR /data
ENV RECWHY_HOME=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["recwhy", "serve", "--host", "0.0.0.0"]
