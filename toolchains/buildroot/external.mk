include $(BR2_EXTERNAL_PERFLET_PATH)/package/perflet/perflet.mk
